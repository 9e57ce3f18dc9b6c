"""Raw text to ranked pairs for all triggers: koousql beside the peers, in one run.

    python benchmarks/peers.py SHARED [--rounds 3] [--without-counter]

SHARED holds data/ and peers/koou_peers.py. The programs take turns, and the median round is shown.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from corpora import aozora_texts, chat_texts, write_raw_and_split
from measuring import KOOUSQL, cost_of


def compare(name, texts, folder, peers, rounds, peer_script):
    raw, sentences, db = folder / "raw.txt", folder / "sentences.txt", folder / "corpus.duckdb"
    write_raw_and_split(texts, raw, sentences)
    ranking = [*KOOUSQL, "query", "measures", "--db", db, "-o", folder / "pairs.csv"]
    costs = {program: [] for program in ("koousql", *peers)}
    for number in range(rounds):
        db.unlink(missing_ok=True)
        costs["koousql"].append(cost_of([*KOOUSQL, "load", raw, "--db", db], ranking, quiet=True))
        for peer in peers:
            if peer != "counter" or number == 0:
                costs[peer].append(cost_of([sys.executable, peer_script, peer, sentences]))
    seconds = {program: median(cost.seconds for cost in each) for program, each in costs.items()}
    memory = {program: max(cost.megabytes for cost in each) for program, each in costs.items()}
    size = raw.stat().st_size
    print(f"\n{name}: {size / 1e6:.0f} MB; the database is {db.stat().st_size / size:.2f} times that")
    for program, each in costs.items():
        print(
            f"  {program:8} {seconds[program]:6.1f} s {memory[program]:6.0f} MB"
            f"   time {seconds[program] / seconds['koousql']:5.2f}   memory {memory[program] / memory['koousql']:4.2f}"
            f"   rounds: {' '.join(f'{cost.seconds:.1f}' for cost in each)}",
            flush=True,
        )
    return seconds["koousql"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--without-counter", action="store_true")
    options = parser.parse_args()
    data, script = options.shared / "data", options.shared / "peers" / "koou_peers.py"
    peers = ["floor", "polars"] + ([] if options.without_counter else ["counter"])
    with tempfile.TemporaryDirectory() as folder:
        small = compare(
            "Aozora, 1 part", aozora_texts(data, 1), Path(folder), peers[:2], options.rounds, script
        )
        large = compare(
            "Aozora, 10 parts", aozora_texts(data, 10), Path(folder), peers, options.rounds, script
        )
        compare("Chat", chat_texts(data), Path(folder), peers, options.rounds, script)
    print(f"\nTen times the text takes {large / small:.1f} times the time.")


if __name__ == "__main__":
    main()
