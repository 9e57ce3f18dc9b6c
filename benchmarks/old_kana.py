"""Whether a work's links are the same in historical and in modern spelling.

    python benchmarks/old_kana.py OLD NEW [--dictionary ipadic]

OLD and NEW are folders or zip files with the same works under the same names. Where an adverb has as many
uses in both editions of a work, its uses are paired in order, and their families compared.
The spelling rules were fitted on the first, third, fifth … work, so the others are shown apart.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import PurePath

import koousql


def uses_by_work(corpus, adverbs):
    """Each work's uses of each adverb, in the order of the text."""
    uses = defaultdict(list)
    for use in corpus.uses(list(adverbs)):
        uses[PurePath(use["document"]).name, adverbs.get(use["trigger"])].append(use)
    return uses


def adverbs_of(corpus):
    """Each adverb's name by its lemma, since two editions may name it after different spellings."""
    rows = corpus.sql("select lemmas[1] as lemma, trigger from triggers where kind = 'adverb'")
    return dict(zip(rows["lemma"], rows["trigger"], strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("old")
    parser.add_argument("new")
    parser.add_argument("--dictionary")
    parser.add_argument("--show", action="store_true", help="print the uses that disagree")
    arguments = parser.parse_args()
    with (
        koousql.open_files([arguments.old], dictionary=arguments.dictionary) as old,
        koousql.open_files([arguments.new], dictionary=arguments.dictionary) as new,
    ):
        names = [adverbs_of(old), adverbs_of(new)]
        shared = sorted(names[0].keys() & names[1].keys())
        old_uses, new_uses = (
            uses_by_work(corpus, {own[lemma]: lemma for lemma in shared})
            for corpus, own in zip((old, new), names, strict=True)
        )

    fitted = set(sorted({work for work, _ in old_uses})[::2])
    paired, agreed = Counter(), Counter()
    for (work, adverb), uses in old_uses.items():
        if len(uses) != len(new_uses[work, adverb]):
            continue
        for one, other in zip(uses, new_uses[work, adverb], strict=True):
            sets = ["all works", "fitted works" if work in fitted else "other works"]
            if {one["family"], other["family"]} - {"∅", "(no predicate)"}:
                sets.append("all works, where either has an ending")
            paired.update(sets)
            if one["family"] == other["family"]:
                agreed.update(sets)
            elif arguments.show:
                print(
                    work,
                    *(f"{use['family']}: {use['key']}{use['after'][:50]}" for use in (one, other)),
                    sep="\n  ",
                )
    for name, count in sorted(paired.items()):
        print(f"{name}: {agreed[name] / count:.1%} of {count:,} links agree")


if __name__ == "__main__":
    main()
