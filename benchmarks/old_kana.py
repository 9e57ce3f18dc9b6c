"""Whether a work's links are the same in historical and in modern spelling.

    python benchmarks/old_kana.py OLD NEW [--dictionary ipadic]

OLD and NEW are folders or zip files with the same works under the same names. Where an adverb has as many
uses in both editions of a work, its uses are paired in order, and their families compared.
The spelling rules were fitted on the first, third, fifth … work, so the others are shown apart.
An unlisted adverb's families come from the text that a query reads, so two queries may count different ones.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

import koousql

EDITIONS = ("old", "new")


def shared_adverbs(database):
    """The lemmas that both editions have, each under its name in either."""
    rows = database.sql(
        "select lemmas[1] as lemma, trigger from triggers where kind = 'adverb' "
        "qualify count(distinct corpus) over (partition by lemmas[1]) = 2"
    )
    return dict(zip(rows["trigger"], rows["lemma"], strict=True))


def paired(uses, lemmas):
    """Each use in the old edition with its counterpart, where a work has as many in both."""
    by_work = defaultdict(lambda: {edition: [] for edition in EDITIONS})
    for use in uses:
        by_work[PurePath(use["document"]).name, lemmas.get(use["trigger"], use["trigger"])][
            use["corpus"]
        ].append(use)
    for (work, _), editions in by_work.items():
        if len(editions["old"]) == len(editions["new"]):
            for old, new in zip(editions["old"], editions["new"], strict=True):
                yield work, old, new


def print_agreement(title, pairs, shows):
    fitted = set(sorted({work for work, _, _ in pairs})[::2])
    compared, agreed = Counter(), Counter()
    for work, old, new in pairs:
        sets = ["all works", "fitted works" if work in fitted else "other works"]
        if {old["family"], new["family"]} - {"∅", "(no predicate)"}:
            sets.append("all works, where either has an ending")
        compared.update(sets)
        if old["family"] == new["family"]:
            agreed.update(sets)
        elif shows:
            print(
                work, *(f"{use['family']}: {use['key']}{use['after'][:50]}" for use in (old, new)), sep="\t"
            )
    print(title)
    for name, count in sorted(compared.items()):
        print(f"  {name}: {agreed[name] / count:.1%} of {count:,} links agree")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("old")
    parser.add_argument("new")
    parser.add_argument("--dictionary")
    parser.add_argument("--show", action="store_true", help="print the uses that disagree")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        db = Path(folder, "editions.duckdb")
        for edition in EDITIONS:
            koousql.load(getattr(arguments, edition), db, edition, dictionary=arguments.dictionary)
        with koousql.open(db) as database:
            lemmas = shared_adverbs(database)
        adverbs = sorted(set(lemmas.values()))
        with koousql.open(db, EDITIONS) as both:
            together = list(both.uses(adverbs))
        apart = []
        for edition in EDITIONS:
            with koousql.open(db, edition) as corpus:
                apart += corpus.uses(adverbs)
    print_agreement("Both editions in one query", list(paired(together, lemmas)), arguments.show)
    print_agreement("A query for each edition", list(paired(apart, lemmas)), False)


if __name__ == "__main__":
    main()
