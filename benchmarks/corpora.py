"""The benchmarks' inputs, made from the real corpora."""

import json
import lzma
import random
from pathlib import Path

from koousql.text.splitting import split


def aozora_texts(data, parts):
    for path in sorted(Path(data, "aozora").glob("part-*"))[:parts]:
        with lzma.open(path, "rt", encoding="utf-8") as lines:
            yield from (json.loads(line)["text"] + "\n" for line in lines)


def chat_texts(data):
    with lzma.open(next(Path(data, "chat").glob("*.xz")), "rt", encoding="utf-8") as lines:
        yield from lines


def diet_texts(data):
    with lzma.open(next(Path(data, "diet").glob("*.xz")), "rt", encoding="utf-8") as lines:
        yield from (json.loads(line)["text"] + "\n" for line in lines)


def write_raw_and_split(texts, raw, sentences):
    """koousql gets the raw text. The peers split no sentences, so they get them one a line."""
    with raw.open("w", encoding="utf-8") as raw_file, sentences.open("w", encoding="utf-8") as split_file:
        for text in texts:
            raw_file.write(text)
            split_file.writelines(sentence + "\n" for sentence in split(text))


def spliced_copy(sentences, seed):
    """The same characters in new sentences: each is cut after a case particle, and given another's second half.

    Every copy therefore has new n-grams across the cuts, and new pairs, where a plain repeat has none.
    """
    generator = random.Random(seed)
    heads, tails = [], []
    for sentence in sentences:
        start = generator.randrange(len(sentence))
        cut = min(
            (found for particle in "をがにと" if (found := sentence.find(particle, start)) >= 0), default=-1
        )
        if 0 <= cut < len(sentence) - 2:
            heads.append(sentence[: cut + 1])
            tails.append(sentence[cut + 1 :])
        else:
            yield sentence
    generator.shuffle(tails)
    yield from map(str.__add__, heads, tails, strict=False)
