"""Unpacks the given files and carries out #INCLUDE among them. It never opens a path."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from conventions.errors import Unreadable
from conventions.formats.encoding import CODE_PAGES, read_text
from conventions.notation.text import plain_spaces

MAX_BYTES = 10 * 1024 * 1024
MAX_FILES = 500

_INCLUDE = re.compile(r"^ *# *INCLUDE\b:?(.*)", re.IGNORECASE | re.MULTILINE)
_SPACED_DIRECTIVE = re.compile(
    r"^( *)# +(?=(?:SEAT|VUL|HIDE|BIDTABLE|PASTE|(?:END)?(?:COPY|CUT))\b)", re.MULTILINE
)
# PBN, PDF and RTF may hold lines that pass for rows.
_OTHER_FORMAT = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:% ?PBN|%PDF-|\[\w+ +"|\{\\rtf)')
_NOT_BML = "It is not a BML file."


class SourceLine(NamedTuple):
    file: str
    number: int
    text: str
    fault: str = ""  # Why this #INCLUDE was not carried out.


def check_size(size: int, files: int = 0, what: str = "The files hold") -> None:
    if files > MAX_FILES:
        raise Unreadable(f"There are more than {MAX_FILES} files, which is the most for an import.")
    if size > MAX_BYTES:
        raise Unreadable(f"{what} more than {MAX_BYTES >> 20} MB, which is the most for an import.")


def no_tables(name: str, why: str) -> Unreadable:
    return Unreadable(f"No bid tables found in “{name}”. {why}")


def _path(name: str) -> str:
    # The main file's name may become the title, and a name that is not UTF-8 comes as surrogates.
    storable = re.sub(r"[\0\ud800-\udfff]", "\ufffd", name)
    return posixpath.normpath(normalize("NFC", storable).replace("\\", "/"))


def _is_zip(name: str, data: bytes) -> bool:
    return name.lower().endswith(".zip") or data.startswith(b"PK\x03\x04")


def _zipped(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            entries = [
                entry
                for entry in archive.infolist()
                if not re.search(r"(^|/)(__MACOSX/|\.[^./])|/$", entry.filename.replace("\\", "/"))
            ]
            check_size(0, len(entries))
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # Word and the like.
                raise no_tables(name, _NOT_BML)
            for entry in entries:
                # The library cannot stop other methods part-way, however much they unpack.
                if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or entry.flag_bits & 1:
                    raise BadZipFile("it has a password or an unusual compression")
                with archive.open(entry) as packed:
                    yield entry.filename, packed.read(MAX_BYTES + 1)
    except Unreadable:
        raise
    except Exception as error:  # Damage makes the library raise many kinds, not only BadZipFile.
        raise Unreadable(f"“{name}” cannot be unpacked ({error}). Zip the files again.") from None


def _unpacked(files: Mapping[str, bytes]) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    size = count = 0
    for name, data in files.items():
        for inner, content in _zipped(name, data) if _is_zip(name, data) else [(name, data)]:
            size, count = size + len(content), count + 1
            check_size(size, count, "Unpacked, the files hold")
            if found.setdefault(_path(inner), content) != content:
                raise Unreadable(f"Two different files are named “{inner}”.")
    return found


class Files:
    """The files of one import, and which of them is the main one."""

    def __init__(self, files: Mapping[str, bytes], main: str | None, encoding: str = "") -> None:
        self.data = _unpacked(files)
        self._encoding = encoding
        self._encodings: dict[str, str] = {}
        self._texts: dict[str, str] = {}
        self._sizes: dict[str, int] = {}
        self._found: dict[tuple[str, str], str] = {}
        self._by_base_name: dict[str, list[str]] = defaultdict(list)
        for name in self.data:
            self._by_base_name[posixpath.basename(name).casefold()].append(name)
        self.main = ""
        named = main and not _is_zip(main, files.get(main, b""))
        self.main = self._find(main, "") if main and named else self._likely_main()
        self._measure(self.main, [])

    def _text(self, name: str) -> str:
        if name not in self._texts:
            if _OTHER_FORMAT.match(self.data[name]):
                raise no_tables(name, _NOT_BML)
            text, self._encodings[name] = read_text(self.data[name], name, self._encoding)
            self._texts[name] = _SPACED_DIRECTIVE.sub(r"\1#", plain_spaces(text))
        return self._texts[name]

    def _find(self, written: str, within: str) -> str:
        """The file meant: by path, or else by base name, since an upload loses the folders."""
        wanted = _path(written.strip().strip("\"'<>"))
        for beside in (self.main, within):
            path = _path(posixpath.join(posixpath.dirname(beside), wanted))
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
        names = [name for name in names if not _OTHER_FORMAT.match(self.data[name])] or names[:1]
        if not names:
            raise Unreadable("There is no file to import.")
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
        used = {name: self._encodings[name] for name in sorted(self._sizes)}
        return {name: encoding for name, encoding in used.items() if encoding in CODE_PAGES}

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
