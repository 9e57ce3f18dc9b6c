"""What WikiExtractor makes of a Wikipedia dump: an article is a document."""

import html
import re
from collections.abc import Iterator

from koousql.files import limits
from koousql.files.source import Sample, Source
from koousql.model import Document

SUFFIXES = ()
NAMES = re.compile(r"(?:^|/)wiki_\d+(?:\.bz2)?$")

_START = re.compile(r'<doc id="([^"]*+)"(?: [a-z]++="[^"]*+")*? title="(.*)">')


def recognises(sample: Sample) -> bool:
    return bool(_START.match(sample.head))


def read(source: Source) -> Iterator[Document]:
    lines = source.lines()
    for number, line in lines:
        if start := _START.match(line):
            title = html.unescape(start[2])
            text = html.unescape(_article(source, number, lines)).lstrip("\n").removeprefix(f"{title}\n")
            if text.strip():
                yield Document(start[1], [text], {"id": start[1], "title": title})
            else:
                source.notes["articles with no text skipped"] += 1
        elif line.strip():
            raise source.error(number, "the line is in no article.", "Each is between <doc id=…> and </doc>.")


def _article(source: Source, start: int, lines: Iterator[tuple[int, str]]) -> str:
    text, size = list[str](), 0
    for _, line in lines:
        if line.strip() == "</doc>":
            return "".join(text)
        text.append(line.rstrip() + "\n")
        if (size := size + len(line) + 1) > limits.LONGEST_LINE or _START.match(line):
            break
    problem = f"the article has no </doc> within {limits.LONGEST_LINE:,} characters."
    raise source.error(start, problem, "Check that the file is whole.")
