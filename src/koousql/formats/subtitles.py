"""SubRip and WebVTT subtitles: a file is a document, of what is said in its cues."""

import html
import re
from collections.abc import Iterator

from koousql.files.source import Sample, Source
from koousql.model import Document

SUFFIXES = (".srt", ".vtt")

_TIMES = r"^ *+[\d:]{4,10}+(?:[,.]\d{1,3})?[ \t]*+-->.*+"
# A cue's text runs to the next cue. In WebVTT a blank line ends it, since notes and names may follow.
_SRT_CUE = re.compile(rf"{_TIMES}((?:\n(?!(?:\ufeff?\d++(?: *+\n)++)?{_TIMES}).*+)*+)", re.M)
_VTT_CUE = re.compile(rf"{_TIMES}((?:\n ++$)?(?:\n(?!(?:\d++ *+\n)?{_TIMES})[^\S\n]*+\S.*+)*+)", re.M)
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
    text = source.whole_text()
    is_vtt = source.suffix == ".vtt" or text.lstrip().startswith("WEBVTT")
    cues = (_VTT_CUE if is_vtt else _SRT_CUE).findall(text)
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
        shown = ["", *lines] if re.match(r"\n *\n", cue) else lines  # they start under an empty line
    # Where there are full stops, they say where a sentence ends. Otherwise only the cues do.
    has_stops = sum("。" in cue for cue in said) >= max(_FEWEST_STOPS, len(said) / 4)
    text = _GOES_ON.sub("", "\n".join(said))
    if has_stops:
        text = re.sub(r"(?<![」』\n])\n(?![「『\n])", "", text)
    yield Document(source.name, [text])
