"""Raw text to ranked pairs for all triggers: koousql beside the peers, in one run.

    python benchmarks/peers.py DATA [--rounds 3] [--without-counter]

The peers are in koou_peers.py. The programs take turns, and the median round is shown.
Memory and the phases' shares are each measured in a round of their own.
"""

import argparse
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

from corpora import aozora_texts, chat_texts, write_raw_and_split
from measuring import KOOUSQL, PEERS, cost_of, seconds_of

import koousql


def phase_shares(raw, db):
    starts = {}
    koousql.load(raw, db, progress=lambda phase, _: starts.setdefault(phase.name, time.perf_counter()))
    moments = [*starts.values(), time.perf_counter()]
    whole = moments[-1] - moments[0]
    return {
        name: (stop - start) / whole for name, (start, stop) in zip(starts, pairwise(moments), strict=True)
    }


def compare(name, texts, folder, peers, rounds):
    raw, sentences, db = folder / "raw.txt", folder / "sentences.txt", folder / "work" / "corpus.duckdb"
    db.parent.mkdir(exist_ok=True)
    write_raw_and_split(texts, raw, sentences)
    ranking = [*KOOUSQL, "query", "measures", "--db", db, "-o", folder / "pairs.csv"]
    programs = {"koousql": [[*KOOUSQL, "load", raw, "--db", db], ranking]}
    programs |= {peer: [[*PEERS, peer, sentences]] for peer in peers}
    db.unlink(missing_ok=True)
    costs = {
        program: cost_of(*programs[program], watched_folder=db.parent, quiet=True)
        for program in ("koousql", "polars")
    }
    memory = {program: cost.megabytes for program, cost in costs.items()}
    times = {program: [] for program in programs}
    for number in range(rounds):
        db.unlink()
        for program, commands in programs.items():
            if program != "counter" or number == 0:
                times[program].append(seconds_of(*commands))
    seconds = {program: median(each) for program, each in times.items()}
    size = raw.stat().st_size
    print(f"\n{name}: {size / 1e6:.0f} MB; the database is {db.stat().st_size / size:.2f} times that")
    print(f"  peak disk: {costs['koousql'].disk_megabytes * 1e6 / size:.1f} times the text")
    print(f"  memory: {memory['koousql']:.0f} MB, {memory['koousql'] / memory['polars']:.2f} of polars'")
    for program, each in times.items():
        print(
            f"  {program:8} {seconds[program]:6.1f} s   {seconds[program] / seconds['koousql']:5.2f} times koousql's"
            f"   rounds: {' '.join(f'{took:.1f}' for took in each)}",
            flush=True,
        )
    db.unlink()
    print("  " + ", ".join(f"{phase} {share:.0%}" for phase, share in phase_shares(raw, db).items()))
    return seconds["koousql"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--without-counter", action="store_true")
    options = parser.parse_args()
    data = options.data
    peers = ["floor", "polars"] + ([] if options.without_counter else ["counter"])
    with tempfile.TemporaryDirectory() as folder:
        small = compare("Aozora, 1 part", aozora_texts(data, 1), Path(folder), peers[:2], options.rounds)
        large = compare("Aozora, 10 parts", aozora_texts(data, 10), Path(folder), peers, options.rounds)
        compare("Chat", chat_texts(data), Path(folder), peers, options.rounds)
    print(f"\nTen times the text takes {large / small:.1f} times the time.")


if __name__ == "__main__":
    main()
