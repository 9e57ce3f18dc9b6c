"""brat's standoff format: a text, and beside it an .ann file of spans."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from koousql.files.source import Sample, Source
from koousql.formats.labelling.annotation import Annotator
from koousql.formats.labelling.standoff import Span, locate, split_sentences
from koousql.model import Document

SUFFIXES = (".txt", ".ann")

_ENTITY = re.compile(r"T\S*\s+(\S+) (\d{1,9} (?:\d{1,9};\d{1,9} )*\d{1,9})(?:[\t ](.*))?")
_OTHER_ANNOTATION = re.compile(r"[REAMN#*]\d*\s")


def recognises(sample: Sample) -> bool:
    return sample.source.suffix in (".txt", ".text") and sample.source.beside(".ann").is_file()


def read(source: Source) -> Iterator[Document]:
    if source.suffix == ".ann":
        if not source.beside(".txt").is_file():
            raise source.error(
                None, "has no .txt file beside it.", "Put the text there, under the same name."
            )
        source.notes[".ann files, which are read only through their .txt"] += 1
        return
    shown = str(Path(source.shown).with_suffix(".ann"))
    annotations = Source(source.beside(".ann"), shown, shown, source.options, source.notes)
    if not annotations.path.is_file():
        raise source.error(None, "has no .ann file beside it.", "Add one; it may be empty.")
    text = source.whole_text()
    mentions = Annotator(annotations).settle(None, text, locate(annotations, text, list(_spans(annotations))))
    yield Document(source.name, split_sentences(annotations, None, text, mentions))


def _spans(source: Source) -> Iterator[Span]:
    for line, text in source.lines():
        if entity := _ENTITY.fullmatch(text.lstrip()):
            label, offsets, quoted = entity.groups()
            pieces = sorted(tuple(map(int, piece.split())) for piece in offsets.split(";"))
            start, *breaks, stop = chain.from_iterable(pieces)
            if breaks:
                source.notes["mentions in several pieces, read from the first to the last"] += 1
            yield Span(line, start, stop, label, (quoted or "").strip() or None, tuple(breaks))
        elif _OTHER_ANNOTATION.match(text):
            source.notes["relations, events, attributes and comments skipped"] += 1
        elif text.strip():
            raise source.error(
                line,
                "this is no brat annotation.",
                "Write an entity as T1, a tab, PERSON 0 2, a tab, its text.",
            )
