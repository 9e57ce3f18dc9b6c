"""How good the ending profiles are, on the Aozora and chat corpora.

    python benchmarks/profiles.py AOZORA.duckdb CHAT.duckdb DATA/published-pairs.csv

link_labels.csv holds 300 random uses, model-labelled before their links were seen.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

from koousql.koou.linking import Study, gather_uses
from koousql.koou.selection import select
from scipy.stats import binomtest

import koousql
from koousql.koou.rules.grammar import grammar_params

# The endings of published-pairs.csv, by family.
ENDINGS = {
    "negative": "ない",
    "conjecture": "だろう",
    "certainty": "に違いない",
    "expectation": "はずだ",
    "opinion": "と思う",
    "conditional": "なら たら ば",
    "concessive": "ても",
    "desire": "たい ほしい",
    "request": "てください",
    "likeness": "ようだ",
    "question": "か",
    "possibility": "かもしれない",
    "evidence": "らしい",
}
FAMILY_OF = {ending: family for family, endings in ENDINGS.items() for ending in endings.split()}

# The endings that no content word follows.
LAST_PREDICATE = """
with candidates as (from identified semi join labelled using (id)),
content as (
    select sentence_id, max(position) as last_head from tokens
    where sentence_id in (select sentence_id from candidates)
        and pos1 in ('名詞', '代名詞', '動詞', '形容詞', '形状詞') and pos2 is distinct from '非自立可能'
    group by sentence_id
)
select id, list(family) filter (where ending_last >= last_head) as families
from candidates inner join content using (sentence_id)
group by id
"""


def read(path):
    with Path(path).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def check_published(corpus, pairs):
    published = defaultdict(set)
    for pair in pairs:
        published[pair["trigger"]].add(FAMILY_OF[pair["response"]])
    stored = corpus.sql("select unnest(spellings) as spelling from triggers where uses >= 100")["spelling"]
    leading = {
        trigger: next(family for family in corpus.endings(trigger, families=True)["family"] if family != "∅")
        for trigger in published
        if trigger in stored
    }
    wrong = {trigger: family for trigger, family in leading.items() if family not in published[trigger]}
    print(f"  leading family is published: {len(leading) - len(wrong)} of {len(leading)}", wrong or "")


def last_predicate_families(corpus, triggers, ids):
    """The baseline: every family on the sentence's last predicate, whatever stands between."""
    records = corpus._chosen_or_all()
    with corpus._query(**grammar_params(["unidic"])) as query:
        query.params.update(scope_pattern="^.*", lists_candidates=True, spells=True)
        query.params.update(has_own_endings=False, has_predicates=False)
        select(query, records, None)
        gather_uses(query, records, triggers, Study(), "endings/links")
        query.step("identified", "examples/identified", uses="study/named_endings")
        query.connection.run(f"create temp table labelled as select unnest({ids}) as id")
        return {row["id"]: row["families"] or ["∅"] for row in query.connection.records(LAST_PREDICATE)}


def main(aozora, chat, published):
    labels = read(Path(__file__).with_name("link_labels.csv"))
    right = {"links": 0, "last predicate": 0}
    for name, path in (("aozora", aozora), ("chat", chat)):
        print(name)
        with koousql.open(path) as corpus:
            check_published(corpus, read(published))
            print("  top 20 of `triggers`:", " ".join(corpus.triggers(top=20)["trigger"]))
            wanted = {row["id"]: set(row["family"].split()) for row in labels if row["corpus"] == name}
            triggers = sorted({row["trigger"] for row in labels if row["corpus"] == name})
            linked = {row["id"]: row["family"] for row in corpus.uses(triggers)}
            baseline = last_predicate_families(corpus, triggers, list(wanted))
            right["links"] += sum(linked.get(use) in families for use, families in wanted.items())
            right["last predicate"] += sum(bool(set(baseline.get(use, "∅")) & wanted[use]) for use in wanted)
    for method, count in right.items():
        low, high = binomtest(count, len(labels)).proportion_ci(method="wilson")
        print(f"{method}: {count} of {len(labels)} right, {count / len(labels):.1%} [{low:.1%}, {high:.1%}]")


if __name__ == "__main__":
    main(*sys.argv[1:])
