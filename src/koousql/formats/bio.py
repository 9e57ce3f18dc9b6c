"""A word and its tag a line, with any other columns; a blank line ends a sentence."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice, repeat
from operator import add, sub
from statistics import median
from typing import NamedTuple

from koousql.files.limits import MOST_WORDS
from koousql.files.source import Sample, Source
from koousql.formats.labelling.annotation import (
    NO_WORD,
    checked_word,
    documents_of,
    is_japanese,
    require_short,
)
from koousql.formats.labelling.columns import DOCUMENT_START, USUAL_CLASS, fields_of, find_columns, is_header
from koousql.formats.labelling.tags import Tag, TagReader, has_pieces, is_no_class, is_plainly_a_tag
from koousql.model import UNTAGGED, Document, Sentence, Word

SUFFIXES = (".bio", ".iob", ".iob2", ".bioes", ".bmes", ".conll", ".txt", ".tsv")

_BLANK_LINE = re.compile(r"\n[ \t]*(?=\n)")
_NAMED_TAG = re.compile(r"[BIESLUM][-_]\S{1,100}|\S{1,100}[-_][BI]")
_SAMPLED_LINES = 2_000
_REMEMBERED_LINES = 500_000
_MOST_USUAL_COLUMNS = 5
_LONGEST_USUAL_WORD = 12  # the median; a table of sentences may have a column of O and X too

Run = tuple[int, list[str]]  # the number of its first line, and lines with no blank one between


class _Token(NamedTuple):
    surface: str
    length: int
    is_japanese: bool
    tag: Tag | None
    word: Word
    spaced_word: Word
    ends_sentence: bool


def recognises(sample: Sample) -> bool:
    """By a column that is nearly all tags, or by words that each have O or a class."""
    rows = [
        fields_of(line.rstrip()) for line in sample.lines[:500] if line.strip() and not line.startswith("#")
    ]
    if not (rows := [row for row in rows if row[0] != DOCUMENT_START and not is_header(row)]):
        return False
    last = [row[-1] if len(row) > 1 else "" for row in rows]
    inner = [column for column in list(zip(*rows, strict=False))[1:] if "O" in column]
    if any(map(_is_prefixed, [last, *inner])):
        return True
    tabbed = all("\t" in line for line in sample.lines[:500] if line.strip() and not line.startswith("#"))
    classes = {
        cell for cell in last[rows[0][0].lower() == "text" :] if not is_no_class(cell) and cell not in "×○"
    }
    return (
        bool(classes)
        and all(last)
        and len(rows[0]) <= _MOST_USUAL_COLUMNS
        and (tabbed or {len(row) for row in rows} == {2})
        and all(median(map(len, column)) <= _LONGEST_USUAL_WORD for column in zip(*rows, strict=False))
        and (
            3 * last.count("O") >= len(last)
            or classes <= {"B", "I"}
            or all(map(USUAL_CLASS.fullmatch, classes))
        )
    )


def _is_prefixed(column: Sequence[str]) -> bool:
    tags = [cell for cell in column if is_plainly_a_tag(cell) or cell in ("X", "-100")]
    is_begun = "O" in tags or any(re.match("[BISU][-_]|.*[-_]B$", cell) for cell in tags)
    return 4 * len(tags) >= 3 * len(column) and is_begun and any(map(_NAMED_TAG.fullmatch, tags))


def read(source: Source) -> Iterator[Document]:
    numbered = ((line, text) for line, text in source.lines() if text.strip(" \t"))
    sample = {line: fields_of(text) for line, text in islice(numbered, _SAMPLED_LINES)}
    if source.options.is_prediction and _has_a_sentence_a_line(sample):
        return documents_of(_lines_of_tags(TagReader(source)), UNTAGGED)
    return documents_of(_BioReader(source, sample).sentences(), UNTAGGED)


def _has_a_sentence_a_line(sample: dict[int, list[str]]) -> bool:
    """Nothing but tags, and not as the columns of a gold and a prediction."""
    widths = {len(row) for row in sample.values()}
    return (max(widths, default=0) > 2 or len(widths) > 1 or (len(sample) == 1 and widths == {2})) and all(
        cell == "O" or _NAMED_TAG.fullmatch(cell) for row in sample.values() for cell in row
    )


def _lines_of_tags(reader: TagReader) -> Iterator[tuple[str, Sentence]]:
    source = reader.source
    reader.learn_scheme(reader.tag(line, tag) for line, text in source.lines() for tag in text.split())
    for line, text in source.lines():
        if tags := [reader.tag(line, tag) for tag in text.split()]:
            yield source.name, reader.spaced(line, [NO_WORD] * len(tags), tags)


class _BioReader(TagReader):
    """Most lines repeat, so each distinct line is parsed once."""

    def __init__(self, source: Source, sample: dict[int, list[str]]) -> None:
        super().__init__(source)
        self._columns = find_columns(source, sample)
        self.has_prefixes = self._columns.has_prefixes or any(row[0][:2] == "##" for row in sample.values())
        self._known: dict[str, _Token] = {}
        self._has_pieces = False

    def sentences(self) -> Iterator[tuple[str, Sentence]]:
        notes = self.source.notes.copy()
        self.learn_scheme(token.tag for _, _, tokens in self._token_runs() for token in tokens)
        self.source.notes &= notes  # that pass must not count anything twice
        for document, line, tokens in self._token_runs():
            is_whole = not self._columns.is_hipe and len(tokens) <= MOST_WORDS
            for part in [tokens] if is_whole else self._parts(tokens):
                require_short(self.source, line, len(part))
                yield document, self._sentence(line, part)

    def _parts(self, tokens: list[_Token]) -> Iterator[list[_Token]]:
        """HIPE marks the last word of a sentence. A system's unbroken words are cut outside its mentions."""
        may_cut = self.source.options.is_prediction and self._columns.word is not None
        start = 0
        for stop, token in enumerate(tokens, 1):
            if (
                token.ends_sentence
                or stop == len(tokens)
                or (may_cut and stop - start >= MOST_WORDS and not token.tag)
            ):
                yield tokens[start:stop]
                start = stop

    def _token_runs(self) -> Iterator[tuple[str, int, list[_Token]]]:
        document = self.source.name
        for first_line, lines in _runs(self.source, may_be_long=self._columns.is_hipe):
            tokens = list(filter(None, map(self._known.get, lines)))
            if len(tokens) < len(lines):
                tokens = []
                for line, text in enumerate(lines, first_line):
                    if token := self._known.get(text) or self._parse(line, text):
                        tokens.append(token)
                    elif DOCUMENT_START in text:
                        if tokens:
                            yield document, first_line, tokens
                        document, tokens = f"{self.source.name}:{line}", []
            if tokens:
                yield document, first_line, tokens

    def _sentence(self, line: int, tokens: list[_Token]) -> Sentence:
        surfaces, lengths, japanese, tags, words, spaced_words, _ = zip(*tokens, strict=True)
        if self._has_pieces and has_pieces(surfaces, tags):
            return self.spaced(line, surfaces, tags)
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
        columns, fields = self._columns, fields_of(text)
        if fields[0] == DOCUMENT_START:
            return None
        if fields == columns.header or is_header(fields):
            self.source.notes["header rows skipped"] += 1
            return None
        while len(fields) > columns.width and not fields[-1]:
            fields.pop()
        if len(fields) == columns.width - 1 and text.startswith(" ") and "\t" not in text:
            fields.insert(0, " ")
        elif len(fields) == 1 == columns.tag and text.endswith(" "):
            fields.append("")
        is_ragged = columns.may_be_ragged and "\t" in text and len(fields) > (columns.word or 0) + 1
        is_whole = len(fields) == columns.width or (is_ragged and is_plainly_a_tag(fields[-1]))
        tag = fields[columns.tag if len(fields) == columns.width else -1].strip()
        is_tag = is_plainly_a_tag(tag) or (
            columns.word == 0 and (is_no_class(tag) or not columns.has_prefixes)
        )
        if text.startswith("#") and not (is_whole and is_tag):
            self.source.notes["comment lines skipped"] += 1
            return None
        if not is_whole:
            raise self.source.error(
                line,
                f"the line has {len(fields)} columns, and most have {columns.width}.",
                "Give each word a tag. If a word holds a space, separate the columns by tabs.",
            )
        if not tag and columns.blank_is_outside:
            self.source.notes.setdefault("files with empty tags, read as O", 1)
            tag = "O"
        surface = NO_WORD if columns.word is None else fields[columns.word].strip(" ") or fields[columns.word]
        word, parsed = checked_word(self.source, line, Word(surface)), self.tag(line, tag)
        self._has_pieces |= has_pieces([surface], [parsed])
        if len(self._known) >= _REMEMBERED_LINES:
            self._known.clear()
        ends_sentence = columns.is_hipe and "EndOfSentence" in fields[-1]
        self._known[text] = token = _Token(
            surface, len(surface), is_japanese(surface), parsed, word, Word(surface, gap=1), ends_sentence
        )
        return token


def _runs(source: Source, may_be_long: bool = False) -> Iterator[Run]:
    first = 1
    lines: list[str] = []
    for block in chain(source.blocks(), ["\n"]):
        # Each piece starts with the end of the line before it.
        *ended, rest = _BLANK_LINE.split("\n" + block.removesuffix("\n") + "\n")
        for piece in ended:
            if lines := lines + piece.split("\n")[1:]:
                require_short(source, first, 0 if may_be_long else len(lines))
                yield first, lines
            first, lines = first + len(lines) + 1, []
        lines += rest.split("\n")[1:-1]
        require_short(source, first, 0 if may_be_long else len(lines))
