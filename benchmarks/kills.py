"""Kills `drop` and `load --replace` at 20 moments each, and says which database each kill left.

    python benchmarks/kills.py DATA [--moments 20]

The database holds a part of Aozora and the Diet's speeches, which are removed. The moments are spread
over the time in which the new file is written, and a little beyond.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import duckdb
from measuring import KOOUSQL

import koousql


def checksums(db):
    with duckdb.connect(db, read_only=True) as client:
        tables = client.execute("select table_name from duckdb_tables() order by all").fetchall()
        return [
            client.execute(f"select count(*), sum(hash(t)) from {name} t").fetchone() for (name,) in tables
        ]


def seconds_of_writing(command, original, db, kill_after=None):
    shutil.rmtree(db.parent, ignore_errors=True)
    db.parent.mkdir()
    shutil.copy(original, db)
    with subprocess.Popen([*KOOUSQL, *command, "--db", db], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not any(db.parent.glob(".koousql-*")):
            time.sleep(0.002)
        started = time.perf_counter()
        try:
            process.wait(kill_after)
        except subprocess.TimeoutExpired:
            process.kill()
    return time.perf_counter() - started


def main(data, moments, folder):
    original, db = folder / "original.duckdb", folder / "work" / "corpus.duckdb"
    koousql.load(data / "aozora" / "part-00.jsonl.xz", original, "kept")
    koousql.load(data / "diet", original, "gone")
    replace = ["load", data / "aozora-original", "--corpus", "gone", "--replace"]
    for name, command in {"drop": ["drop", "gone"], "--replace": replace}.items():
        seconds = seconds_of_writing(command, original, db)
        known = {"old": checksums(original), "new": checksums(db)}
        left = Counter()
        for moment in range(moments):
            seconds_of_writing(command, original, db, 1.1 * seconds * moment / moments)
            found = checksums(db)
            left[next((which for which, sums in known.items() if sums == found), "TORN")] += 1
        print(f"{name}: writes for {seconds:.1f} s; the kills left {dict(left)}", flush=True)
        if left["TORN"]:
            sys.exit(1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--moments", type=int, default=20)
    with tempfile.TemporaryDirectory() as scratch:
        main(**vars(parser.parse_args()), folder=Path(scratch))
