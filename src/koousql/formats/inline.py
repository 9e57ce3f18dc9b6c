"""Text with tags around its mentions: IREX's <PERSON>…</PERSON> and MUC's <ENAMEX TYPE="PERSON">."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from koousql.files.json_records import JSON_SUFFIXES
from koousql.files.limits import MOST_OPEN_MENTIONS
from koousql.files.source import Sample, Source
from koousql.formats.labelling.annotation import Annotator
from koousql.formats.labelling.standoff import split_sentences
from koousql.model import Document, Mention

SUFFIXES = (".sgml", ".sgm", ".txt")

_MARKS = (
    r"<(?:ENAMEX|TIMEX|NUMEX)\s+TYPE\s*="
    r"|<(ORGANIZATION|PERSON|LOCATION|ARTIFACT|DATE|TIME|MONEY|PERCENT)>[^<\n]{1,300}</\1>"
)
_TAG = re.compile(
    r"<(?P<slash>/?)(?P<name>[^\W\d][\w.:-]{0,99}+)(?P<rest>\s[^<>]{0,1000}|/)?>|<[?!][^<>]{0,1000}>"
)
_ATTRIBUTE = re.compile(r"""\b(\w++)\s*=\s*(?:"([^"]*)"|'([^']*)'|[“”]([^“”]*)[“”]|([^\s"']+))""")
_REFERENCE = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_MUC_TAGS = {"ENAMEX", "TIMEX", "NUMEX"}
_IREX_CLASSES = {
    "ORGANIZATION",
    "PERSON",
    "LOCATION",
    "ARTIFACT",
    "DATE",
    "TIME",
    "MONEY",
    "PERCENT",
    "OPTIONAL",
}
_NAME_TAGS = {"DOCNO", "DOCID"}
_HEADER_TAGS = {"SECTION", "AE", "WORDS"}  # in IREX, what they hold is not text
_LAYOUT_TAGS = {
    "DOC",
    "DOCS",
    "ROOT",
    "CORPUS",
    "BODY",
    "TEXT",
    "TXT",
    "HEADLINE",
    "HL",
    "P",
    "S",
    "BR",
    "SENTENCE",
}


class _Opening(NamedTuple):
    line: int
    name: str
    label: str
    offset: int


@dataclass
class _Draft:
    """A document as far as it has been read."""

    name: str
    line: int
    pieces: list[str] = field(default_factory=list)
    length: int = 0
    mentions: list[Mention] = field(default_factory=list)
    open_tags: list[_Opening] = field(default_factory=list)

    def add(self, text: str) -> None:
        self.pieces.append(text)
        self.length += len(text)


def recognises(sample: Sample) -> bool:
    is_table = sample.source.suffix in (".csv", *JSON_SUFFIXES)
    return not is_table and "</" in sample.head and bool(re.search(_MARKS, sample.head))


def read(source: Source) -> Iterator[Document]:
    annotator = Annotator(source)
    for draft in _drafts(source, source.whole_text()):
        if draft.open_tags:
            line, name, *_ = draft.open_tags[-1]
            raise source.error(line, f"<{name}> is never closed.", f"Put </{name}> after the mention.")
        if (text := "".join(draft.pieces)).strip():
            mentions = annotator.settle(draft.line, text, draft.mentions)
            yield Document(draft.name, split_sentences(source, draft.line, text, mentions))


def _drafts(source: Source, text: str) -> Iterator[_Draft]:
    closed = {tag["name"].upper() for tag in _TAG.finditer(text) if tag["slash"]}
    is_muc = bool(closed & _MUC_TAGS)
    draft, line, offset = _Draft(source.name, 1), 1, 0
    for tag in _TAG.finditer(text):
        before = _unescape(text[offset : tag.start()])
        line += text.count("\n", offset, tag.start())
        offset = tag.end()
        name = (tag["name"] or "").upper()
        if tag["slash"] and name in _NAME_TAGS:
            draft.name = before.strip() or draft.name
        elif tag["slash"] and name in _HEADER_TAGS and before.strip():
            source.notes["header fields skipped"] += 1
        else:
            draft.add(before)
        if name == "DOC":
            yield draft
            draft = _Draft(_attributes(tag).get("ID") or f"{source.name}:{line}", line)
        elif not name or name in _LAYOUT_TAGS or name in _NAME_TAGS or name in _HEADER_TAGS:
            draft.add("\n")
        elif name in _MUC_TAGS or (not is_muc and (name in closed or name in _IREX_CLASSES)):
            _mark(source, line, draft, tag)
        elif name in closed:
            draft.add("\n")
        else:
            source.notes["tags that are never closed, kept as text"] += 1
            draft.add(tag[0])
        line += tag[0].count("\n")
    draft.add(_unescape(text[offset:]))
    yield draft


def _mark(source: Source, line: int, draft: _Draft, tag: re.Match[str]) -> None:
    name = tag["name"]
    if not tag["slash"]:
        draft.open_tags.append(_Opening(line, name, _label_of(source, line, tag), draft.length))
        if len(draft.open_tags) > MOST_OPEN_MENTIONS:
            line, name, *_ = draft.open_tags[0]
            raise source.error(
                line, f"<{name}> is {MOST_OPEN_MENTIONS} tags deep and still open.", "Close it."
            )
    elif not draft.open_tags:
        raise source.error(line, f"</{name}> closes nothing.", f"Put <{name}> before the mention.")
    elif (opening := draft.open_tags.pop()).name.upper() != name.upper():
        raise source.error(
            line,
            f"</{name}> comes while <{opening.name}> of line {opening.line} is open.",
            "Close that first.",
        )
    else:
        draft.mentions.append(Mention(opening.offset, draft.length, opening.label))


def _label_of(source: Source, line: int, tag: re.Match[str]) -> str:
    name, attributes = tag["name"], _attributes(tag)
    if attributes.get("STATUS", "").upper().startswith("OPT"):
        return "OPTIONAL"
    if name.upper() in (*_MUC_TAGS, "NE", "ENTITY") and attributes.get("TYPE"):
        return attributes["TYPE"]
    if name.upper() in _MUC_TAGS:
        raise source.error(line, f"<{name}> has no TYPE.", f'Write it as <{name} TYPE="PERSON">.')
    return name.upper() if name.upper() in _IREX_CLASSES else name


def _attributes(tag: re.Match[str]) -> dict[str, str]:
    return {key.upper(): "".join(values) for key, *values in _ATTRIBUTE.findall(tag["rest"] or "")}


def _unescape(text: str) -> str:
    return _REFERENCE.sub(lambda reference: html.unescape(reference[0]), text)
