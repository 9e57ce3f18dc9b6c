"""A sentence a line, as `雨/名詞/あめ だ/助動詞/だ`: what KyTea and Vaporetto print. It is analysed afresh."""

import re
from collections.abc import Iterator

from koousql.files.source import Sample, Source
from koousql.formats.mecab import PART_OF_SPEECH, sentences_of
from koousql.model import UNTAGGED, Document, Word

SUFFIXES = (".txt",)

_WORD = re.compile(rf".+?/(?:{PART_OF_SPEECH}|語尾)")
_BETWEEN_WORDS = re.compile(r"(?<!\\) ")


def recognises(sample: Sample) -> bool:
    if "詞" not in sample.head[:200] or "\t" in sample.head[:200]:
        return False
    words = re.findall(r"[^ \n]+", sample.head[:1000])
    return len(words) > 2 and sum(bool(_WORD.match(word)) for word in words) > 0.8 * len(words)


def read(source: Source) -> Iterator[Document]:
    yield Document(source.name, sentences_of(source, _words(source)), tagset=UNTAGGED, unfit_analysis="KyTea")


def _words(source: Source) -> Iterator[tuple[int, Word | None]]:
    for number, line in source.lines():
        for written in filter(None, _BETWEEN_WORDS.split(line)):
            surface, _, tags = written.replace("\\/", "\n").partition("/")
            if surface := re.sub(r"\\(.)", r"\1", surface).replace("\n", "/"):
                yield number, Word(surface, pos=tags.partition("/")[0])
        yield number, None
