"""Between another analyser's words and the sentences that raw text would have."""

import re
from collections.abc import Iterable, Iterator, Sequence

from koousql.model import Mention, Sentence, Word
from koousql.text import splitting

_LONGEST_REJOINED = 1000
_QUOTATIVE = re.compile("[」』）]と|[」』）]って")


def in_sentences(words: Sequence[Word]) -> Iterator[Sentence]:
    """The words of one line, parted where its text would be."""
    text = "".join(word.surface for word in words)
    sentences = splitting.split(text)
    start = taken = reach = 0
    for number, sentence in enumerate(sentences, 1):
        end = text.find(sentence, start) + len(sentence) if number < len(sentences) else len(text)
        first, offset = taken, reach
        while reach < end:
            reach, taken = reach + len(words[taken].surface), taken + 1
        if taken > first:
            yield Sentence(text[offset:reach], words[first:taken])
        start = end


def without_words(content: Iterable[str | Sentence]) -> Iterator[str | Sentence]:
    """Raw text again, in which what the analyser cut inside a sentence is whole. Mentions keep their places."""
    text, mentions = "", list[Mention]()
    for sentence in content:
        assert isinstance(sentence, Sentence)
        if text and not _goes_on(text, sentence.text):
            yield Sentence(text, None, mentions) if mentions else text
            text, mentions = "", []
        mentions += [
            Mention(start + len(text), stop + len(text), label) for start, stop, label in sentence.mentions
        ]
        text += sentence.text
    if text:
        yield Sentence(text, None, mentions) if mentions else text


def _goes_on(text: str, following: str) -> bool:
    if len(text) + len(following) > _LONGEST_REJOINED:
        return False
    inside = text.lstrip()[1:]  # a speech that stands alone is split
    is_open = any(inside.rfind(opener) > inside.rfind(closer) for opener, closer in ("「」", "『』", "（）"))
    return is_open or text.endswith("、") or bool(_QUOTATIVE.match(text[-1] + following[:2]))
