"""SubRip and WebVTT subtitles: a file is a document, of what is said in its cues."""

import html
import re
from collections.abc import Iterator

from koousql.files.source import Sample, Source
from koousql.model import Document

SUFFIXES = (".srt", ".vtt")

_TIMES = r"^ *+[\d:]{4,10}+[,.]\d{1,3} *-->.*+"
# Its text ends at a blank line or, where that is missing, at the next cue.
_CUE = re.compile(rf"{_TIMES}((?:\n(?!(?:\d++ *+\n)?{_TIMES})[^\S\n]*+\S.*+)*+)", re.M)
_MARKUP = re.compile(r"<r[tp]>[^<]*+|</?[A-Za-z\d][^<>\n]*+>|\{\\[^{}\n]*+\}|[♪♬]+[～〜~]?")
# A dash, or a name or sound in brackets, opens another speaker's line.
_NEW_SPEAKER = re.compile(r"^(?:[-－] *+|(?:[（(\[][^（()）\[\]\n]*+[）)\]] *+)++)", re.M)
_GOES_ON = re.compile(r"[→➡]\n|(?<=、)\n")
_FEWEST_STOPS = 5


def recognises(sample: Sample) -> bool:
    return "-->" in sample.head[:200] and bool(
        re.match(rf"(?m)\s*+(?:WEBVTT|\d++ *+\n{_TIMES})", sample.head)
    )


def read(source: Source) -> Iterator[Document]:
    """pysubs2 would give WebVTT's notes, cue names and ruby as text."""
    cues = _CUE.findall(source.whole_text())
    if not cues:
        raise source.error(
            None, "has no cue.", "A cue is a line such as 00:00:01,000 --> 00:00:02,000, then its text."
        )
    said = []
    shown: list[str] = []
    for cue in cues:
        lines = [line.strip() for line in html.unescape(_MARKUP.sub("", cue)).split("\n") if line.strip()]
        # Automatic captions scroll: a cue starts with the last line of the one before.
        scrolls = lines[:1] == shown[-1:] and len(lines) + len(shown) > 2
        said.append("".join(_NEW_SPEAKER.sub("\n", line) for line in lines[scrolls:]))
        shown = lines
    # Where there are full stops, they say where a sentence ends. Otherwise only the cues do.
    has_stops = sum("。" in cue for cue in said) >= max(_FEWEST_STOPS, len(said) / 4)
    text = _GOES_ON.sub("", "\n".join(said))
    if has_stops:
        text = re.sub(r"(?<![」』\n])\n(?![「『\n])", "", text)
    yield Document(source.name, [text])
