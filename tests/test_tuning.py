"""The tuned copy of a dictionary must analyse every text as the original does."""

import lzma
import os
import random
from pathlib import Path

import pytest

import koousql
from koousql.loading import machines
from koousql.loading.tokenizing import tuning
from koousql.loading.tokenizing.dictionary import find_dictionary
from koousql.loading.tokenizing.tokenizer import tokenizer_for
from koousql.text.splitting import split

MANUAL = (Path(__file__).parents[1] / "README.ja.md").read_text("utf-8")
# Kana at random put the entries that were left out among every kind of neighbour.
CHARACTERS = [*map(chr, range(ord("ぁ"), ord("ん") + 1)), *"一上下人生日方行アイン、。…ー 1aＡ😀"]


def analysis(dictionary, texts):
    word_ids, entries = tokenizer_for(dictionary).tokenize(texts)
    return word_ids.offsets.to_pylist(), entries.take(word_ids.values).to_pylist()


@pytest.mark.parametrize("name", ["unidic-lite", "ipadic"])
def test_the_analysis_and_its_cost_are_identical(name, tmp_path):
    original = find_dictionary(name)
    tuned = original.tuned_in(tmp_path / "tuned")
    generator = random.Random(20)
    texts = split(MANUAL + "\n".join("".join(generator.choices(CHARACTERS, k=20)) for _ in range(4000)))
    if data := os.environ.get("KOOUSQL_TEST_DATA"):
        with lzma.open(Path(data, "chat", "real-persona-chat.txt.xz"), "rt", encoding="utf-8") as chat:
            texts += split(chat.read(300_000))

    assert len(tuning._read(tuned.tuned / "sys.dic").entries) < len(
        tuning._read(original.folder / "sys.dic").entries
    )
    assert analysis(tuned, texts) == analysis(original, texts)
    assert list(map(tokenizer_for(tuned).cost, texts)) == list(map(tokenizer_for(original).cost, texts))


def test_a_large_load_is_tuned_and_stores_the_same_words(tmp_path, monkeypatch):
    (text := tmp_path / "text.txt").write_text(MANUAL * (400_000 // len(MANUAL)), "utf-8")
    copies, write_tuned = [], tuning.write_tuned
    monkeypatch.setattr(tuning, "write_tuned", lambda *folders: copies.append(write_tuned(*folders)))
    words = []
    for threshold in (10**9, 1):
        monkeypatch.setattr(machines, "_FEWEST_CHARACTERS_TO_TUNE", threshold)
        with koousql.open_files(text, threads=2 if threshold == 1 else 1, shard_characters=1) as corpus:
            words.append(corpus.sql("from tokens order by all").table)
    assert len(copies) == 1
    assert words[0].equals(words[1])
