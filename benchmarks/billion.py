"""A load of the paper's size, on spliced copies of Aozora.

    python benchmarks/billion.py DATA FOLDER [COPIES]

A copy has 66M words; the default of 17 passes the paper's 1.09 billion. FOLDER needs about 35 GB. Bare MeCab is timed on
a spliced copy before the load and on another after it, since the machine's speed drifts, and scaled by size.
"""

import sys
from pathlib import Path

from corpora import aozora_texts, spliced_copy
from measuring import IMPORTS, KOOUSQL, PEERS, best_seconds, compile_koousql, cost_of, seconds_of

from koousql.text.splitting import split

QUERIES = [
    *("measures きっと", "endings きっと", "examples きっと", "measures", "measures 明日の朝"),
    "find せっかく…[動詞]のに",
]


def generate(data, folder, copies):
    files = [folder / f"copy-{copy:02}.txt" for copy in range(copies)]
    if not all(file.exists() for file in files):
        folder.mkdir(parents=True, exist_ok=True)
        sentences = [sentence for text in aozora_texts(data, 30) for sentence in split(text)]
        for copy, file in enumerate(files):
            file.write_text("\n".join(spliced_copy(sentences, copy) if copy else sentences) + "\n", "utf-8")
    return files


def main(data, folder, copies="17"):
    files = generate(Path(data), Path(folder, "text"), int(copies))
    db = Path(folder, "work", "billion.duckdb")
    db.parent.mkdir(exist_ok=True)
    db.unlink(missing_ok=True)
    compile_koousql()
    text = sum(file.stat().st_size for file in files)

    def floor_by(file):
        return seconds_of([*PEERS, "floor", file]) * text / file.stat().st_size

    before = floor_by(files[len(files) // 2])
    load = cost_of([*KOOUSQL, "load", *files, "--db", db], watched_folder=db.parent)
    after = floor_by(files[-1])
    floor = (before + after) / 2
    print(f"bare MeCab: {before:.0f} s as sampled before the load, {after:.0f} s after it")
    print(f"text {text / 1e9:.2f} GB; database {db.stat().st_size / 1e9:.2f} GB")
    print(f"load {load.seconds:.0f} s, {load.seconds / floor:.2f} times bare MeCab's {floor:.0f} s")
    print(f"peak memory {load.megabytes / 1e3:.2f} GB; peak disk {load.disk_megabytes / 1e3:.1f} GB")
    time_queries(db)


def time_queries(db):
    imports = best_seconds(IMPORTS)
    for line in QUERIES:
        seconds = best_seconds([*KOOUSQL, "query", *line.split(), "--db", db])
        print(f"{line}: {seconds:.2f} s, {seconds / imports:.1f} times the imports")


if __name__ == "__main__":
    main(*sys.argv[1:])
