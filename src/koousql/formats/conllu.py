"""CoNLL-U, with the conventions of UD Japanese and GiNZA, and entity tags in MISC."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from koousql.files.source import Sample, Source
from koousql.formats.labelling.annotation import (
    checked_word,
    documents_of,
    is_japanese,
    require_short,
    text_of,
)
from koousql.formats.labelling.tags import Tag, TagReader
from koousql.model import UNTAGGED, Document, Sentence, Word
from koousql.text.features import tagset_of

SUFFIXES = (".conllu",)

_COLUMNS = 10
_SAMPLED_SENTENCES = 50
_ENTITY_KEYS = ("NE", "NER", "ner", "name")
_FIRST_WORD = r"(?m)^1\t(?:[^\t\n]+\t){5}[\d_]+\t[^\t\n]+\t[^\t\n]+\t[^\t\n]+$"
_ENTITY_TAG = re.compile(rf"[\t|](?:{'|'.join(_ENTITY_KEYS)})=")
_COMMENT = re.compile(r"#\s*(newdoc|text)\b(?: id)?\s*(?:=(.*))?")
_WORD_ID = re.compile(r"\d+(?P<not_a_word>[-.]\d+)?")
# UD Japanese puts the conjugation type after the part of speech: 動詞-一般-五段-ワア行.
_CONJUGATED = re.compile(r"(.+?)-((?:助動詞|形容詞|五段|[上下]一段|[カサザ]行変格|文語|無変化型).*)")
_CONJUGATES = ("動詞", "形容詞", "助動詞", "接尾辞-形容詞的", "接尾辞-動詞的")


@dataclass
class _Block:
    """The lines of one sentence."""

    document: str
    text: str | None = None
    rows: list[tuple[int, list[str], dict[str, str]]] = field(default_factory=list)  # line, columns, MISC


def recognises(sample: Sample) -> bool:
    opening = next((line for line in sample.lines if line.strip() and not line.startswith("#")), "")
    return opening[:1].isdecimal() and bool(re.search(_FIRST_WORD, sample.head))


def read(source: Source) -> Iterator[Document]:
    reader = TagReader(source)
    reader.learn_scheme(tag for block in _blocks(source) for tag in _tags(reader, block))
    blocks = _blocks(source)
    sample = list(islice(blocks, _SAMPLED_SENTENCES))
    sentences = ((block.document, _sentence(reader, block)) for block in chain(sample, blocks))
    tagset = tagset_of(_pos_of(columns[4])[0] for block in sample for _, columns, _ in block.rows)
    has_entities = any(map(_ENTITY_TAG.search, source.blocks()))
    unfit = _unfit_analysis(sample, has_entities)
    return (replace(each, unfit_analysis=unfit) for each in documents_of(sentences, tagset or UNTAGGED))


def _blocks(source: Source) -> Iterator[_Block]:
    block = _Block(source.name)
    for line, text in source.lines():
        text = text.strip(" \t\ufeff")
        if not text or text.startswith("#"):
            comment = _COMMENT.fullmatch(text)
            if block.rows and (comment or not text):
                yield block
                block = _Block(block.document)
            if comment and comment[1] == "newdoc":
                block.document = (comment[2] or "").strip() or f"{source.name}:{line}"
            elif comment and comment[2]:
                block.text = comment[2].strip(" ")
            continue
        columns = text.split("\t") if "\t" in text else re.split(" +", text)
        word_id = _WORD_ID.fullmatch(columns[0])
        if len(columns) != _COLUMNS or not word_id:
            raise source.error(
                line,
                f"a word has {_COLUMNS} columns, the first its number; this line has {len(columns)}.",
                "Separate them by tabs. For a word and a tag a line, use --format bio.",
            )
        if word_id["not_a_word"]:
            source.notes["multiword tokens and empty nodes skipped"] += 1
            continue
        if columns[0] == "1" and block.rows:
            yield block
            block = _Block(block.document)
        misc = {key: value for key, _, value in (item.partition("=") for item in columns[9].split("|"))}
        block.rows.append((line, columns, misc))
        require_short(source, line, len(block.rows))
    if block.rows:
        yield block


def _unfit_analysis(sample: list[_Block], has_entities: bool) -> str | None:
    """CoNLL-U seldom has the short units, lemmas and forms that the grammar needs. But the words of an entity
    corpus are what its systems were given. GiNZA, known by its readings, tags entities in whatever it reads.
    """
    rows = [row for block in sample for row in block.rows]
    if not any(is_japanese(columns[1]) for _, columns, _ in rows):
        return None
    if any("Reading" in misc and "BunsetuBILabel" in misc for _, _, misc in rows):
        return "GiNZA"
    return None if has_entities else "CoNLL-U"


def _tags(reader: TagReader, block: _Block) -> list[Tag | None]:
    return [
        reader.tag(line, next((misc[key] for key in _ENTITY_KEYS if misc.get(key)), "O"))
        for line, _, misc in block.rows
    ]


def _sentence(reader: TagReader, block: _Block) -> Sentence:
    following = [misc for _, _, misc in block.rows[1:]] + [{}]
    words = [
        checked_word(reader.source, line, _word(columns, misc, after.get("LUWBILabel") != "I"))
        for (line, columns, misc), after in zip(block.rows, following, strict=True)
    ]
    gaps = _gaps_in(block.text or "", words)
    text = block.text if gaps else None
    if not gaps:
        gaps = [0] + [int(misc.get("SpaceAfter") != "No") for _, _, misc in block.rows[:-1]]
    words = [word._replace(gap=gap) if gap else word for word, gap in zip(words, gaps, strict=True)]
    return reader.sentence(block.rows[0][0], text or text_of(words), words, _tags(reader, block))


def _gaps_in(text: str, words: list[Word]) -> list[int] | None:
    """The white space before each word, if the words spell the text."""
    gaps, offset = [], 0
    for word in words:
        start = text.find(word.surface, offset)
        if start < 0 or text[offset:start].strip():
            return None
        gaps.append(start - offset)
        offset = start + len(word.surface)
    return None if text[offset:].strip() else gaps


def _word(columns: list[str], misc: dict[str, str], ends_long_word: bool) -> Word:
    _, surface, lemma, universal_pos, own_pos, features, *_ = columns
    pos, conjugation_type = _pos_of(own_pos if own_pos != "_" else universal_pos)
    if not conjugation_type and ends_long_word and pos.startswith(_CONJUGATES):
        conjugation_type = _pos_of(misc.get("LUWPOS", ""))[1]
    inflection = misc.get("Inf") or misc.get("Inflection") or ""
    if "Inflection=" in features:
        inflection = features.partition("Inflection=")[2].partition("|")[0]
    stated_type, conjugation_form, *_ = [*re.split("[,;]", inflection.replace("*", "")), ""]
    unidic = misc.get("UnidicInfo", "").split(",") + [""] * 4
    lemma_reading, unidic_lemma, spelling, base_spelling, pronunciation = unidic[:5]
    reading = lemma_reading if lemma_reading and spelling == base_spelling else pronunciation
    return Word(
        surface,
        unidic_lemma or (lemma if lemma != "_" else ""),
        reading or misc.get("Reading", ""),
        pos,
        stated_type or conjugation_type,
        conjugation_form,
    )


def _pos_of(tag: str) -> tuple[str, str]:
    """The part of speech and the conjugation type."""
    tag = tag.replace(",", "-").replace("-*", "") if not tag.isascii() else "" if tag == "_" else tag
    conjugated = _CONJUGATED.fullmatch(tag) if tag.startswith(_CONJUGATES) else None
    return (conjugated[1], conjugated[2]) if conjugated and conjugated[1] != "接尾辞" else (tag, "")
