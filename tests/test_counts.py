import lzma
import random

import pytest
from helpers import contents, texts
from reference_count import count_cells

import koousql
from koousql.loading.counting import jobs, parts, steps


def tables_of(corpus, min_count):
    rows = corpus.measures(top=0, min_count=min_count).to_arrow().select(["trigger", "words", *"abcd"])
    return {
        (row["trigger"], row["words"]): (row["a"], row["b"], row["c"], row["d"]) for row in rows.to_pylist()
    }


def test_every_cell_of_a_real_part_equals_a_plain_count(aozora):
    expected = count_cells(texts(aozora), 3)
    assert len(expected) > 100_000
    assert tables_of(aozora, 3) == expected


@pytest.mark.parametrize("seed", range(3))
def test_every_cell_of_repetitive_text_equals_a_plain_count(corpus_of, seed):
    pieces = [
        "きっと",
        "必ずしも",
        "は",
        "も",
        "かも",
        "しれない",
        "ない",
        "だろう",
        "猫",
        "では",
        "、",
        "のではない",
    ]
    generator = random.Random(seed)
    lines = ["".join(generator.choices(pieces, k=generator.randint(1, 25))) for _ in range(200)]
    corpus = corpus_of(*lines, *(line * 30 for line in lines[:5]))
    for min_count in (1, 3):
        assert tables_of(corpus, min_count) == count_cells(texts(corpus), min_count)


@pytest.mark.parametrize("dedupe", [False, True])
def test_shards_workers_parts_and_appending_change_nothing(data, write, tmp_path, monkeypatch, dedupe):
    with lzma.open(data / "aozora" / "part-01.jsonl.xz", "rt", encoding="utf-8") as file:
        works = [next(file) for _ in range(12)]
    files = [write("a.jsonl", "".join(works[:6])), write("b.jsonl", "".join(works[6:]))]
    koousql.load(files, tmp_path / "whole.duckdb", threads=1, shard_characters=10**9, dedupe=dedupe)
    # Many small jobs, and the ways of a load too large for memory.
    for name, words in (
        ("_WORDS_PER_SHARE", 20_000),
        ("_WORDS_PER_PART", 10_000),
        ("_FEWEST_WORDS_PER_JOB", 1),
    ):
        monkeypatch.setattr(jobs, name, words)
    monkeypatch.setattr(parts, "_MOST_BYTES_UNCOMPRESSED", 0)
    monkeypatch.setattr(parts, "_FEWEST_BYTES_AT_ONCE", 0)
    monkeypatch.setattr(parts, "_BYTES_AT_ONCE_PER_PART", 0)
    monkeypatch.setattr(steps, "_SHARE_FOR_WINDOWS", 0)
    koousql.load(files[0], tmp_path / "appended.duckdb", dedupe=dedupe)
    koousql.load(files[1], tmp_path / "appended.duckdb", append=True)
    koousql.load(files, tmp_path / "sharded.duckdb", threads=3, shard_characters=5000, dedupe=dedupe)
    with koousql.open(tmp_path / "whole.duckdb") as whole:
        assert len(whole.measures(top=0)) > 1000
        for name in ("appended", "sharded"):
            with koousql.open(tmp_path / f"{name}.duckdb") as other:
                assert contents(other) == contents(whole)
