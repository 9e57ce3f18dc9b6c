"""Raw text to ranked pairs for all triggers: koousql beside the peers, in one run.

    python benchmarks/peers.py DATA [--rounds 5] [--corpora 100MB chat diet 10MB] [--without-counter]

The peers are in koou_peers.py. The programs take turns, and the median round is shown; `counter` runs once.
Memory is measured in a round of its own, and the steps of the 100 MB load in another.
"""

import argparse
import os
import tempfile
import time
from collections import Counter
from importlib.metadata import version
from pathlib import Path
from statistics import median
from unittest.mock import patch

from corpora import aozora_texts, chat_texts, diet_texts, write_raw_and_split
from measuring import KOOUSQL, PEERS, compile_koousql, cost_of, seconds_of

import koousql
from koousql.loading.resources import Resources
from koousql.loading.tokenizing.dictionary import default_dictionary
from koousql.loading.tokenizing.tokenizer import Tokenizer

CORPORA = {
    "100MB": lambda data: aozora_texts(data, 10),
    "chat": chat_texts,
    "diet": diet_texts,
    "10MB": lambda data: aozora_texts(data, 1),
}
SAMPLED_SENTENCES = 30_000


def processor_seconds_by_phase(raw, db):
    """With the workers', and with writing after counting, so that the two can be told apart."""
    seconds, phase, before = Counter(), None, sum(os.times()[:4])

    def note(next_phase, _):
        nonlocal phase, before
        seconds[phase] += (now := sum(os.times()[:4])) - before
        phase, before = next_phase.name, now

    with patch.object(Resources, "can_write_while_counting", return_value=False):
        koousql.load(raw, db, progress=note)
    seconds[phase] += sum(os.times()[:4]) - before
    return seconds


def mecab_seconds(sentences, folder):
    """Of MeCab as a load calls it, scaled from an even sample."""
    lines = sentences.read_text("utf-8").splitlines()
    sample = lines[:: max(1, len(lines) // SAMPLED_SENTENCES)]
    parse = Tokenizer(default_dictionary().tuned_in(folder / "tuned"))._parse_keys
    for _ in ("to map the dictionary", "to time it"):
        started = time.process_time()
        list(map(parse, sample))
    return (time.process_time() - started) * sum(map(len, lines)) / sum(map(len, sample))


def print_steps(raw, sentences, db, seconds):
    phases, mecab = processor_seconds_by_phase(raw, db), mecab_seconds(sentences, raw.parent)
    steps = {
        "MeCab, printing a key per word": mecab,
        "The rest of tokenizing": phases["Tokenizing"] - mecab,
        "Vocabulary and triggers": phases["Finding triggers"],
        "Windows, totals and pairs": phases["Counting pairs"],
        "Writing": phases["Writing"],
    }
    steps = {step: each / os.cpu_count() for step, each in steps.items()}
    steps["Start-up, an idle core, and the ranking"] = seconds["koousql"] - sum(steps.values())
    print("  in units of bare MeCab's time:")
    for step, each in (steps | {"All": seconds["koousql"], "Polars": seconds["polars"]}).items():
        print(f"  | {step} | {each / seconds['floor']:.2f} |", flush=True)


def compare(name, texts, folder, peers, rounds):
    raw, sentences, db = folder / "raw.txt", folder / "sentences.txt", folder / "work" / "corpus.duckdb"
    db.parent.mkdir()
    write_raw_and_split(texts, raw, sentences)
    ranking = [*KOOUSQL, "query", "measures", "--db", db, "-o", folder / "pairs.csv"]
    programs = {"koousql": [[*KOOUSQL, "load", raw, "--db", db], ranking]}
    programs |= {peer: [[*PEERS, peer, sentences]] for peer in peers}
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
    if name == "100MB":
        db.unlink()
        print_steps(raw, sentences, db, seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--corpora", nargs="+", choices=CORPORA, default=list(CORPORA))
    parser.add_argument("--without-counter", action="store_true")
    options = parser.parse_args()
    if tuple(map(int, version("polars").split(".")[:2])) < (2, 2):
        parser.error(f"Polars {version('polars')} is slower than 2.2, and would flatter koousql.")
    compile_koousql()
    peers = ["polars", "floor"] + ([] if options.without_counter else ["counter"])
    for name in options.corpora:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            compare(name, CORPORA[name](options.data), Path(folder), peers, options.rounds)


if __name__ == "__main__":
    main()
