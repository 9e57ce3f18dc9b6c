"""Scoring against seqeval and SeqScore, file to table, how the indices' time grows, and the probe's time.

    python benchmarks/entities.py DATA [--tokens 1000000] [--only scores|indices|difficulty]

The text is UD GSD's training set, repeated. Each copy spells its rarer words differently, so that the
vocabulary keeps growing. The system is the gold with a seeded fifth of its mentions spoilt.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

from measuring import KOOUSQL, best_seconds, cost_of

SEQEVAL = """
import sys
from seqeval.metrics import classification_report

def tags(path):
    with open(path, encoding="utf-8") as file:
        blocks = file.read().strip().split("\\n\\n")
    return [[line.rpartition("\\t")[2] for line in block.split("\\n")] for block in blocks]

print(classification_report(tags(sys.argv[1]), tags(sys.argv[2]), digits=4))
"""


def sentences_of(data, tokens):
    blocks = (data / "ud-gsd" / "train.bio").read_text("utf-8").strip().split("\n\n")
    sentences = [[line.split("\t") for line in block.split("\n")] for block in blocks]
    uses = Counter(word for sentence in sentences for word, _ in sentence)
    for copy in count():
        for sentence in sentences:
            mark = chr(0x4E00 + copy)
            yield [(word + mark if uses[word] == 1 else word, tag) for word, tag in sentence]
            if (tokens := tokens - len(sentence)) <= 0:
                return


def spoilt(sentences):
    chance = random.Random(0)
    for sentence in sentences:
        changed, fate = [], 1.0
        for word, tag in sentence:
            fate = chance.random() if tag.startswith("B-") else fate
            changed.append(
                (word, tag if tag == "O" or fate > 0.2 else "O" if fate > 0.1 else f"{tag[:2]}ORG")
            )
        yield changed


def write(path, sentences):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(
            "".join(f"{word}\t{tag}\n" for word, tag in sentence) + "\n" for sentence in sentences
        )
    return path


def time_scores(data, tokens, folder):
    gold = write(folder / "gold.bio", sentences_of(data, tokens))
    system = write(folder / "system.bio", spoilt(sentences_of(data, tokens)))
    seqscore = [Path(sys.executable).with_name("seqscore"), "score", "--labels", "BIO"]
    commands = {
        "koousql": [*KOOUSQL, "query", "scores", "--from", gold, "--predictions", system],
        "seqeval": [sys.executable, "-c", SEQEVAL, gold, system],
        "SeqScore": [*seqscore, "--repair-method", "conlleval", "--reference", gold, system],
    }
    seconds = {name: best_seconds(command) for name, command in commands.items()}
    for name, taken in seconds.items():
        print(
            f"scores, {tokens:,} tokens, {name}: {taken:.2f} s, {taken / seconds['koousql']:.1f} times koousql's"
        )


def time_indices(data, tokens, folder):
    """Every index, those that need a training set too."""
    seconds = []
    for size in (tokens, 10 * tokens):
        db = ["--db", folder / f"{size}.duckdb"]
        corpus = write(folder / "corpus.bio", sentences_of(data, size))
        for arguments in ([corpus], [data / "ud-gsd" / "dev.bio", "--corpus", "train"]):
            subprocess.run([*KOOUSQL, "load", *arguments, *db], check=True, capture_output=True)
        cost = cost_of([*KOOUSQL, "query", "indices", "--train", "train", *db])
        seconds.append(cost.seconds)
        print(f"indices, {size:,} tokens: {cost.seconds:.1f} s, {cost.megabytes:,.0f} MB")
    print(f"indices: ten times the text takes {seconds[1] / seconds[0]:.1f} times as long")


def time_difficulty(data, tokens, folder):
    """With a quarter as many training tokens as `indices` is given."""
    db = ["--db", folder / "difficulty.duckdb"]
    corpora = {
        "large": write(folder / "large.bio", sentences_of(data, tokens)),
        "train": write(folder / "train.bio", sentences_of(data, tokens // 4)),
        "test": data / "ud-gsd" / "dev.bio",
    }
    for name, path in corpora.items():
        subprocess.run([*KOOUSQL, "load", path, "--corpus", name, *db], check=True, capture_output=True)
    indices = best_seconds([*KOOUSQL, "query", "indices", "--corpus", "large", *db])
    seconds = best_seconds([*KOOUSQL, "query", "difficulty", "--corpus", "test", "--train", "train", *db])
    print(
        f"difficulty, {tokens // 4:,} training tokens: {seconds:.1f} s, "
        f"{seconds / indices:.1f} times the {indices:.1f} s of indices on {tokens:,}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tokens", type=int, default=1_000_000)
    parser.add_argument("--only", choices=["scores", "indices", "difficulty"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name, measure in (
            ("scores", time_scores),
            ("indices", time_indices),
            ("difficulty", time_difficulty),
        ):
            if options.only in (None, name):
                measure(options.data, options.tokens, Path(scratch))
