"""Carries out #INCLUDE among the files of an upload."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from conventions.errors import Unreadable
from conventions.formats.imports.upload import Upload, check_size, plain_path
from conventions.notation.text import plain_spaces

_INCLUDE = re.compile(r"^ *# *INCLUDE\b:?(.*)", re.IGNORECASE | re.MULTILINE)
_SPACED_DIRECTIVE = re.compile(
    r"^( *)# +(?=(?:SEAT|VUL|HIDE|BIDTABLE|PASTE|(?:END)?(?:COPY|CUT))\b)", re.MULTILINE
)


class SourceLine(NamedTuple):
    file: str
    number: int
    text: str
    fault: str = ""  # Why this #INCLUDE was not carried out.


class Files:
    """The files of one import, and which of them is the main one."""

    def __init__(self, upload: Upload) -> None:
        self.upload, self.data, main = upload, upload.data, upload.choices.main
        self._texts: dict[str, str] = {}
        self._sizes: dict[str, int] = {}
        self._found: dict[tuple[str, str], str] = {}
        self._by_base_name: dict[str, list[str]] = defaultdict(list)
        for name in self.data:
            self._by_base_name[posixpath.basename(name).casefold()].append(name)
        self.main = ""
        self.main = self._find(main, "") if main else self._likely_main()
        self._measure(self.main, [])

    def _text(self, name: str) -> str:
        if name not in self._texts:
            text = self.upload.text(name)
            self._texts[name] = _SPACED_DIRECTIVE.sub(r"\1#", plain_spaces(text))
        return self._texts[name]

    def _find(self, written: str, within: str) -> str:
        """The file meant: by path, or else by base name, since an upload loses the folders."""
        wanted = plain_path(written.strip().strip("\"'<>"))
        for beside in (self.main, within):
            path = plain_path(posixpath.join(posixpath.dirname(beside), wanted))
            if path in self.data:
                return path
        base = posixpath.basename(wanted).casefold()
        alike = self._by_base_name.get(base) or self._by_base_name.get(f"{base}.bml", [])
        if "/" in wanted:  # `common/1N.bml` in `1N.bml` is another file.
            alike = [name for name in alike if name not in (within, self.main)]
        ending = "/" + wanted.lstrip("./").casefold()
        alike = [name for name in alike if f"/{name}".casefold().endswith(ending)] or alike
        if len(alike) != 1:
            cause = "could be any of several" if alike else "is not among the"
            raise Unreadable(f"“{wanted}” {cause} files")
        return alike[0]

    def _included(self, written: str, within: str) -> str:
        if (written, within) not in self._found:
            name = self._find(written, within)
            self._text(name)  # A file that is not text cannot be included.
            self._found[written, within] = name
        return self._found[written, within]

    def _includes(self, name: str) -> Iterator[str]:
        for written in _INCLUDE.findall(self._text(name)):
            with suppress(Unreadable):
                yield self._included(written, name)

    def _likely_main(self) -> str:
        names = [name for name in self.data if name.lower().endswith((".bml", ".txt"))]
        names = names or list(self.data)
        names = [name for name in names if not self.upload.is_other_format(name)] or names[:1]
        includes = {name: set(self._includes(name)) for name in names}
        self._found.clear()  # Paths start from the main file, which was not yet known.
        included = set().union(*includes.values())
        tops = [name for name in names if name not in included] or names[:1]
        tops = [name for name in tops if includes[name]] or tops
        tops = [name for name in tops if "#+TITLE" in self._text(name).upper()] or tops
        tops = [name for name in tops if name.lower().endswith(".bml")] or tops
        if len(tops) > 1:
            listed = ", ".join(sorted(tops)[:10])
            raise Unreadable(f"Name the main file. It could be any of these: {listed}.")
        return tops[0]

    def _measure(self, name: str, trail: list[str]) -> int:
        """Its size with all that it includes, found without spreading anything out."""
        if name in trail:
            cycle = " → ".join([*trail[trail.index(name) :], name])
            raise Unreadable(f"The files include each other in a cycle: {cycle}.")
        if name not in self._sizes:
            size = len(self.data[name])
            for included in self._includes(name):
                size += self._measure(included, [*trail, name])
                check_size(size, what="With every #INCLUDE carried out, the text is")
            self._sizes[name] = size
        return self._sizes[name]

    def code_pages(self) -> dict[str, str]:
        """The encoding of each file that was used, and is neither UTF-8 nor UTF-16."""
        return self.upload.code_pages(self._sizes)

    def unused(self) -> list[str]:
        return [name for name in self.data if name not in self._sizes]

    def lines(self) -> list[SourceLine]:
        lines: list[SourceLine] = []
        self._spread(self.main, lines)
        return lines

    def _spread(self, name: str, lines: list[SourceLine]) -> None:
        for number, text in enumerate(self._text(name).split("\n"), 1):
            line = SourceLine(name, number, text.rstrip())
            if "#" in text and (include := _INCLUDE.match(text)):
                try:
                    included = self._included(include[1], name)
                except Unreadable as error:
                    line = line._replace(fault=str(error))
                else:
                    line = line._replace(text="")
                    lines.append(line)
                    self._spread(included, lines)
            lines.append(line)
