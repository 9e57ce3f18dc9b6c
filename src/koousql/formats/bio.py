"""A word and its tag a line, with any other columns; a blank line ends a sentence."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice, repeat
from operator import add, sub
from typing import NamedTuple

from koousql.files.sheets import fold
from koousql.files.source import Sample, Source
from koousql.formats.labelling.annotation import checked_word, documents_of, is_japanese, require_short
from koousql.formats.labelling.tags import Tag, TagReader, is_plainly_a_tag, parse_tag
from koousql.model import UNTAGGED, Document, Sentence, Word

SUFFIXES = (".bio", ".iob", ".iob2", ".bioes", ".bmes", ".conll", ".txt", ".tsv")

_BLANK_LINE = re.compile(r"\n[ \t]*(?=\n)")
_DOCUMENT_START = "-DOCSTART-"
_SAMPLED_LINES = 2_000
_FEWEST_LINES_TO_DOUBT = 20
_REMEMBERED_LINES = 500_000
_WORD_HEADINGS = {"token", "tokens", "word", "words", "form", "surface", "text", "単語", "表層形"}
_TAG_HEADINGS = {"tag", "tags", "label", "labels", "ne", "ner", "nertag", "nertags", "bio", "タグ", "ラベル"}

Run = tuple[int, list[str]]  # the number of its first line, and lines with no blank one between


class _Columns(NamedTuple):
    width: int
    word: int
    tag: int
    has_prefixes: bool


class _Token(NamedTuple):
    surface: str
    length: int
    is_japanese: bool
    tag: Tag | None
    word: Word
    spaced_word: Word


def recognises(sample: Sample) -> bool:
    if "-" not in sample.head or not re.search(r"(?m)[ \t][BISU]-\S{1,100}[ \t]*$", sample.head):
        return False
    lines = [line.rstrip() for line in sample.lines if line.strip() and not line.startswith("#")]
    return sum(not re.search(r"[ \t](?:O|[BIESLUM]-\S{1,100})$", line) for line in lines) <= len(lines) // 4


def read(source: Source) -> Iterator[Document]:
    return documents_of(_BioReader(source).sentences(), UNTAGGED)


class _BioReader(TagReader):
    """Most lines repeat, so each distinct line is parsed once."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._columns = _find_columns(source)
        self._known: dict[str, _Token] = {}

    def sentences(self) -> Iterator[tuple[str, Sentence]]:
        notes = self.source.notes.copy()
        self.learn_scheme(token.tag for _, _, tokens in self._token_runs() for token in tokens)
        self.source.notes &= notes  # that pass must not count anything twice
        for document, line, tokens in self._token_runs():
            yield document, self._sentence(line, tokens)

    def _token_runs(self) -> Iterator[tuple[str, int, list[_Token]]]:
        document = self.source.name
        for first_line, lines in _runs(self.source):
            tokens = list(filter(None, map(self._known.get, lines)))
            if len(tokens) < len(lines):
                tokens = []
                for line, text in enumerate(lines, first_line):
                    if token := self._known.get(text) or self._parse(line, text):
                        tokens.append(token)
                    elif _DOCUMENT_START in text:
                        if tokens:
                            yield document, first_line, tokens
                        document, tokens = f"{self.source.name}:{line}", []
            if tokens:
                yield document, first_line, tokens

    def _sentence(self, line: int, tokens: list[_Token]) -> Sentence:
        surfaces, lengths, japanese, tags, words, spaced_words = zip(*tokens, strict=True)
        gap = 0 if any(japanese) else 1
        text = (" " * gap).join(surfaces)
        if gap:
            words = words[:1] + spaced_words[1:]
        if not any(tags):
            return Sentence(text, words)
        starts = list(accumulate(map(add, lengths, repeat(1)) if gap else lengths, initial=0))
        stops = list(map(sub, starts[1:], repeat(1))) if gap else starts[1:]
        return Sentence(text, words, self.mentions(line, text, tags, starts, stops))

    def _parse(self, line: int, text: str) -> _Token | None:
        """None for a line that holds no word."""
        width, word_column, tag_column, has_prefixes = self._columns
        fields = _fields(text)
        if fields[0] == _DOCUMENT_START:
            return None
        if _is_header(fields):
            self.source.notes["header rows skipped"] += 1
            return None
        if len(fields) == width - 1 and text.startswith(" ") and "\t" not in text:
            fields.insert(0, " ")
        # An analyser gives an unknown word fewer columns.
        is_ragged = "\t" in text and len(fields) > word_column + 1 and tag_column == width - 1
        is_whole = len(fields) == width or (is_ragged and is_plainly_a_tag(fields[-1]))
        tag = fields[tag_column if len(fields) == width else -1].strip()
        if text.startswith("#") and not (is_whole and (is_plainly_a_tag(tag) or not has_prefixes)):
            self.source.notes["comment lines skipped"] += 1
            return None
        if not is_whole:
            raise self.source.error(
                line,
                f"the line has {len(fields)} columns, and most have {width}.",
                "Give each word a tag. If a word holds a space, separate the columns by tabs.",
            )
        surface = fields[word_column].strip(" ") or fields[word_column]
        word = checked_word(self.source, line, Word(surface))
        if len(self._known) >= _REMEMBERED_LINES:
            self._known.clear()
        self._known[text] = token = _Token(
            surface, len(surface), is_japanese(surface), self.tag(line, tag), word, Word(surface, gap=1)
        )
        return token


def _runs(source: Source) -> Iterator[Run]:
    line, rest = 0, ""
    for block in chain(source.blocks(), ["\n\n"]):
        # Each piece starts with the end of the line before it.
        *pieces, rest = _BLANK_LINE.split((rest or "\n") + block)
        for piece in pieces:
            lines = piece.split("\n")[1:]
            if lines:
                require_short(source, line + 1, len(lines))
                yield line + 1, lines
            line += len(lines) + 1
        require_short(source, line + 1, rest.count("\n") - 1)


def _fields(text: str) -> list[str]:
    text = text.rstrip(" \t").removeprefix("\ufeff") or text
    return text.split("\t") if "\t" in text else list(filter(None, text.split(" ")))


def _is_header(fields: Sequence[str]) -> bool:
    return (
        fields[-1].lower() in _TAG_HEADINGS
        and fields[-1] not in ("NE", "BIO")
        and any(fold(field) in _WORD_HEADINGS for field in fields[:-1])
    )


def _find_columns(source: Source) -> _Columns:
    """Judged from the first lines. The tags are in the last column that holds any."""
    numbered = (pair for first, lines in _runs(source) for pair in enumerate(lines, first))
    sample = {line: _fields(text) for line, text in islice(numbered, _SAMPLED_LINES)}
    rows = [row for row in sample.values() if row[0] != _DOCUMENT_START and not _is_header(row)]
    rows = [row for row in rows if not row[0].startswith("#") or is_plainly_a_tag(row[-1])] or rows
    if not rows:
        return _Columns(2, 0, 1, has_prefixes=False)
    width = Counter(len(row) for row in rows if len(row) > 1).most_common(1)
    if not width:
        raise source.error(
            min(sample), "the line has one column.", "Put a tab or a space between each word and its tag."
        )
    columns = list(zip(*(row for row in rows if len(row) == width[0][0]), strict=True))
    tag_column = _tag_column(source, columns)
    others = [index for index in range(len(columns)) if index != tag_column]
    word_column = next((index for index in others if not _is_numbering(columns[index])), others[0])
    has_prefixes = any(tag and tag.role for tag in map(parse_tag, set(columns[tag_column])))
    return _Columns(len(columns), word_column, tag_column, has_prefixes)


def _tag_column(source: Source, columns: Sequence[Sequence[str]]) -> int:
    if (chosen := source.options.tag_column) is not None:
        if not 1 <= chosen <= len(columns):
            raise source.error(None, f"there is no column {chosen}.", f"Choose from 1 to {len(columns)}.")
        return chosen - 1
    tagged = [
        index
        for index, column in enumerate(columns)
        if 2 * sum(map(is_plainly_a_tag, column)) > len(column)
        or (index and "O" in column and index == len(columns) - 1)
    ]
    if len([index for index in tagged if index]) > 1:
        source.notes["files with several columns of tags, read by the last (see --tag-column)"] += 1
    last = columns[-1]
    if not tagged and len(last) >= _FEWEST_LINES_TO_DOUBT and not any(map(str.isdecimal, last)):
        raise source.error(
            None, "no column holds tags such as O and B-PER.", "Check --format, or give --tag-column."
        )
    return tagged[-1] if tagged else len(columns) - 1


def _is_numbering(column: Sequence[str]) -> bool:
    return all(map(str.isdecimal, column))
