"""Many tiny files are read in the worker processes, to the same effect."""

import pytest

import koousql
from koousql import inputs
from koousql.errors import InputError
from koousql.loading import machines


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(machines, "_TINY_FILES_PER_RUN", 3)
    paths = [tmp_path / f"{number:02}.txt" for number in range(20)]
    for number, path in enumerate(paths):
        path.write_text(f"きっと{number % 19}日は雨が降るだろう。", "cp932" if number % 2 else "utf-8")
    return paths


def test_workers_read_what_one_process_reads(files, monkeypatch):
    (labels := files[7].with_suffix(".ann")).write_text("T1\tDATE 3 5\t7日\n", "utf-8")
    tables = (
        "stored_sources",
        "stored_documents",
        "stored_sentences",
        "stored_word_types",
        "stored_mentions",
    )

    def loaded(threads):
        with koousql.open_files(files, threads=threads) as corpus:
            return corpus.loaded.notes, [corpus.sql(f"from {table} order by all").table for table in tables]

    with monkeypatch.context() as patch:
        patch.setattr(machines, "Batcher", None)  # this process must read nothing
        in_workers = loaded(2)
    assert inputs.is_input(labels)
    assert in_workers == loaded(1)
    assert in_workers[0] == {"files with the same text as another (--dedupe drops repeats)": 1}


def test_a_worker_names_the_file_at_fault(files):
    files[11].write_bytes(b"\x1f\x8b\x08 cut short")
    with pytest.raises(InputError, match=r"11\.txt.*truncated or damaged"):
        koousql.open_files(files, threads=2)
