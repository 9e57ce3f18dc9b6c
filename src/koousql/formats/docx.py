"""Word: a file is a document. Its body is read as it stands with every tracked change accepted."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from koousql.files import limits
from koousql.files.source import Sample, Source
from koousql.model import Document

SUFFIXES = (".docx", ".docm")

# Ruby, deleted and moved text, a paragraph's tab stops, and the second copy of a text box.
_NOT_TEXT = ("{*}rt", "{*}del", "{*}moveFrom", "{*}pPr", "{*}Fallback")
_CHARACTERS = {"p": "\n", "br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
_RUBY_FIELD = re.compile(r"(?i)\\o\\a[cdlr]\(\\s\\up ?\d+\([^()]*+\)[,;]([^()]*+)\)")


def recognises(sample: Sample) -> bool:
    """Standard input has no extension."""
    source = sample.source
    if source.suffix or not source.signature.startswith(b"PK\3\4"):
        return False
    with source.open_bytes() as stream:
        return b"word/" in stream.read(1 << 16)


def read(source: Source) -> Iterator[Document]:
    """python-docx would lose the words under ruby and those of tracked insertions, so lxml reads the XML."""
    from lxml import etree

    body = _body(source)
    etree.strip_elements(body, *_NOT_TEXT)
    _write_out_ruby_fields(body)
    body.extend(list(body.iter("{*}txbxContent")))  # a text box may be anchored in mid-sentence
    parts = body.iter("{*}t", *(f"{{*}}{name}" for name in _CHARACTERS))
    text = "".join(_CHARACTERS.get(part.tag.rpartition("}")[2]) or part.text or "" for part in parts)
    if not text.strip():
        source.notes[f"Word files with no text ({source.name})"] += 1
    yield Document(source.name, [text])


def _write_out_ruby_fields(body: Any) -> None:
    """In older files, the word under ruby is only in the code of an EQ field, which may span several runs."""
    for _, group in groupby(list(body.iter("{*}instrText", "{*}fldChar")), lambda part: part.tag):
        codes = list(group)
        if ruby := _RUBY_FIELD.search("".join(code.text or "" for code in codes)):
            codes[0].tag, codes[0].text = "t", ruby[1]


def _body(source: Source) -> Any:
    import zipfile

    from lxml import etree

    from koousql.files.archives import ZIP_ERRORS

    if not source.signature.startswith(b"PK"):
        source.require_text()
    try:
        with source.open_bytes() as stream, zipfile.ZipFile(stream) as archive:
            # Word for the web may call it document2.xml.
            parts = [each for each in archive.infolist() if each.filename.startswith("word/document")]
            if not parts:
                raise zipfile.BadZipFile("it holds no word/document.xml")
            if limits.expands_too_far(source.size, parts[0].file_size):
                raise source.error(None, limits.EXPANDS_TOO_FAR[0], "Save its text as .txt.")
            if parts[0].file_size > limits.LARGEST_DOCUMENT:
                raise source.error(None, *limits.DOCUMENT_TOO_LARGE)
            with archive.open(parts[0]) as part:
                return etree.parse(part, etree.XMLParser(resolve_entities=False)).getroot()
    except (etree.XMLSyntaxError, *ZIP_ERRORS) as error:
        raise source.error(
            None, f"is not a readable Word file ({error}).", "Save it again as .docx."
        ) from None
