"""The files of one import: unpacked, decoded and mended. It never opens a path."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from conventions.errors import Unreadable
from conventions.formats.encoding import CODE_PAGES, read_text
from conventions.formats.imports.choices import Choices

MAX_BYTES = 10 * 1024 * 1024
MAX_FILES = 500

# These may hold lines that pass for rows: PBN and LIN; and PDF, RTF and older Word.
_BOARDS = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:% ?PBN|\[\w+ +"|(?:pn|md|qx|vg|st)\|)')
_DOCUMENT = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:%PDF-|\{\\rtf|\xd0\xcf\x11\xe0)")
_FOR_REVIEW = (
    "It holds boards, not notes. To check them against a system, open it and choose Review."
)
_NOT_NOTES = "It is not BML, Markdown, BBOalert or plain text. Copy its text, and paste that."


def check_size(size: int, files: int = 0, what: str = "The files hold") -> None:
    if files > MAX_FILES:
        raise Unreadable(f"There are more than {MAX_FILES} files, which is the most for an import.")
    if size > MAX_BYTES:
        raise Unreadable(f"{what} more than {MAX_BYTES >> 20} MB, which is the most for an import.")


def no_tables(name: str, why: str) -> Unreadable:
    return Unreadable(f"No bid tables found in “{name}”. {why}")


def plain_path(name: str) -> str:
    # The main file's name may become the title, and a name that is not UTF-8 comes as surrogates.
    storable = re.sub(r"[\0\ud800-\udfff]", "\ufffd", name)
    return posixpath.normpath(normalize("NFC", storable).replace("\\", "/"))


def is_zip(name: str, data: bytes) -> bool:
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
                raise no_tables(name, _NOT_NOTES)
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
        for inner, content in _zipped(name, data) if is_zip(name, data) else [(name, data)]:
            size, count = size + len(content), count + 1
            check_size(size, count, "Unpacked, the files hold")
            if found.setdefault(plain_path(inner), content) != content:
                raise Unreadable(f"Two different files are named “{inner}”.")
    return found


class Upload:
    """Raises Unreadable past a limit, or for a damaged zip."""

    def __init__(self, files: Mapping[str, bytes], choices: Choices) -> None:
        self.data, self.choices = _unpacked(files), choices
        if not self.data:
            raise Unreadable("There is no file to import.")
        self._texts: dict[str, str] = {}
        self._encodings: dict[str, str] = {}

    def is_other_format(self, name: str) -> bool:
        return bool(_BOARDS.match(self.data[name]) or _DOCUMENT.match(self.data[name]))

    def _refusal(self, name: str) -> Unreadable:
        return no_tables(name, _FOR_REVIEW if _BOARDS.match(self.data[name]) else _NOT_NOTES)

    def check_formats(self) -> None:
        """Raises Unreadable if every file is in a format that cannot be imported."""
        if all(map(self.is_other_format, self.data)):
            raise self._refusal(next(iter(self.data)))

    def text(self, name: str) -> str:
        """With LF for each line's end, and with the pair's mends. Raises Unreadable."""
        if name not in self._texts:
            if self.is_other_format(name):
                raise self._refusal(name)
            text, self._encodings[name] = read_text(self.data[name], name, self.choices.encoding)
            self._texts[name] = self._mended(name, text)
        return self._texts[name]

    def _mended(self, name: str, text: str) -> str:
        lines = text.split("\n")
        for (file, number), mended in self.choices.mended.items():
            if file == name and 0 < number <= len(lines):
                # It stays one line, so that the others keep their numbers.
                lines[number - 1] = " ".join(mended.replace("\0", "").splitlines())
        return "\n".join(lines)

    def code_pages(self, names: Iterable[str]) -> dict[str, str]:
        """The encoding of each of these files that is neither UTF-8 nor UTF-16."""
        used = {name: self._encodings[name] for name in sorted(names)}
        return {name: encoding for name, encoding in used.items() if encoding in CODE_PAGES}
