"""Files that are not text, known by their first bytes, so that a refusal can say what they are."""

from typing import NamedTuple


class Kind(NamedTuple):
    name: str
    remedy: str


_AS_TEXT = "Leave out --format, or save its text as .txt."
_KINDS = {
    (b"%PDF-",): Kind("a PDF", _AS_TEXT),
    (b"PAR1",): Kind("a Parquet file", "Give it the extension .parquet, and leave out --format."),
    (b"PK\3\4",): Kind(
        "a zip file, or an office document or e-book packed as one",
        "Save it as .docx, .xlsx or .txt. If it is one of these or a .zip, give it that extension.",
    ),
    (b"\xd0\xcf\x11\xe0",): Kind(
        "an old Office file such as .doc, or one with a password",
        "Save it as .docx or .xlsx, with no password.",
    ),
    (b"{\\rtf",): Kind("an RTF document", "Save it as .docx or .txt."),
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"): Kind(
        "a picture", "Run OCR on it, and load the text."
    ),
    (b"7z\xbc\xaf", b"Rar!\x1a"): Kind("a 7z or RAR archive", "Unpack it first."),
    (b"SQLite format 3\0",): Kind("an SQLite database", "Export its text as CSV."),
}
_DUCKDB = Kind("a database", "Name a koousql database with --db, not as a file to load.")
_TAR = Kind("a tar archive", "Unpack it, and load the folder.")
LENGTH = 265


def kind_of(head: bytes) -> Kind | None:
    if head[8:12] == b"DUCK" and b"\0" in head:
        return _DUCKDB
    if head[257:].startswith((b"ustar\0", b"ustar  \0")):
        return _TAR
    return next((kind for marks, kind in _KINDS.items() if head.startswith(marks)), None)
