"""Talk written as `F001：…`, as in the 名大会話コーパス: a turn is a document, with its speaker."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from koousql.files import limits
from koousql.files.source import Sample, Source
from koousql.model import Document

SUFFIXES = (".txt", ".cha")

_TIME_OF_DAY = r"\d+[：:]|\w{0,11}[ぁ-ん]\d\d?[：:]\d\d"
_LABEL = re.compile(rf"\*?(?!{_TIME_OF_DAY})(\w{{1,12}}(?:[ 　]\w{{1,8}})?) ?[：:](?!//)\s*+")
_CODE = re.compile(r"[A-ZＡ-Ｚ]{1,3}\d*")
_HEADER = re.compile(r"[＠@](?:(参加者)?([^：:]{1,30})[：:](.*))?")
_NOT_TALK = ("＠", "@", "％", "%")
_EVENT = re.compile(r"＜[^＜＞]*+＞")  # ＜笑い＞
_LINES_SAMPLED = 60
_MOST_HEADERS = 100


class _Turn(NamedTuple):
    start: int
    metadata: dict[str, str]
    lines: list[str]


def recognises(sample: Sample) -> bool:
    """Under header lines any label will do. Without them most lines need one, and the labels must be speakers':
    codes such as A and F001, or a few names that come again and again, as the words of a glossary do not.
    """
    if sample.source.suffix not in (*SUFFIXES, ".text", ""):
        return False
    lines = [line for line in sample.lines[:_LINES_SAMPLED] if line.strip()]
    talk = [line for line in lines if not line.startswith(_NOT_TALK)]
    labels = Counter(label[1] for label in map(_LABEL.match, talk) if label)
    if not labels:
        return False
    are_codes = all(map(_CODE.fullmatch, labels))
    if lines[0].startswith(("＠", "@")) and _LABEL.match(talk[0]):
        return True
    come_again = 1 < len(labels) <= labels.total() / 2
    return labels.total() >= max(2, len(talk) / 2) and (are_codes or come_again)


def read(source: Source) -> Iterator[Document]:
    headers: dict[str, str] = {}
    participants: dict[str, str] = {}
    turn, size = _Turn(1, {"file": source.name}, []), 0
    for number, line in source.lines():
        if line.startswith(_NOT_TALK):
            source.notes["header and comment lines of transcripts left out of the text"] += 1
            if (header := _HEADER.match(line)) and header[2] and len(headers) < _MOST_HEADERS:
                is_person = header[1] and _CODE.fullmatch(header[2])
                name = header[2] if is_person else (header[1] or "") + header[2]
                (participants if is_person else headers)[name] = header[3].strip()[:1000]
            continue
        if (label := _LABEL.match(line)) and (not participants or _CODE.fullmatch(label[1])):
            yield from _finished(source, turn)
            about = {"participant": participants[label[1]]} if label[1] in participants else {}
            metadata = {**headers, "file": source.name, "speaker": label[1], **about}
            turn, size = _Turn(number, metadata, []), 0
            line = line[label.end() :]
        turn.lines.append(_EVENT.sub("", line) if participants else line)
        if (size := size + len(line) + 1) > limits.LONGEST_LINE:
            problem = f"a turn has more than {limits.LONGEST_LINE:,} characters."
            raise source.error(number, problem, "If it is no transcript, give --format text.")
    yield from _finished(source, turn)


def _finished(source: Source, turn: _Turn) -> Iterator[Document]:
    if (text := "\n".join(turn.lines)).strip():
        yield Document(f"{source.name}:{turn.start}", [text], turn.metadata)
