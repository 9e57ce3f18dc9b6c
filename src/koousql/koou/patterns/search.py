"""`find`: a pattern's matches, as a concordance or counted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from koousql.database import Database, Query
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, Sql, relation, union
from koousql.errors import UsageError, unknown_choice
from koousql.koou.examples import check_draw, lines, with_titles
from koousql.koou.patterns.syntax import parse
from koousql.koou.patterns.tree import ALIASES, COLUMNS, Pattern
from koousql.koou.profiles import group_sizes
from koousql.koou.study import Study, corpora_of, identified
from koousql.koou.subcorpora import Expressions, Subcorpus, subcorpus_of
from koousql.koou.triggers import check_lacking, matcher_for, only_at_keys
from koousql.model import listed
from koousql.output import Layout
from koousql.result import Result

_CONCORDANCE = Layout(
    keep=("before", "match", "after"),
    hide=("sentence", "sentence_number", "sentence_id", "first_position", "last_position"),
    before_key=["before"],
    after_key=("after", "title", "document"),
)
_MATCH = "word_ids[first_position:last_position]"
# The five words on one side, the nearest first.
_SORTS = {
    "left": "list_reverse(word_ids[greatest(1, first_position - 5):first_position - 1])",
    "right": "word_ids[last_position + 1:last_position + 5]",
    "match": _MATCH,
}


class Key(NamedTuple):
    """Words that matches are counted or sorted by."""

    name: str
    ids: str
    column: str
    separator: str


def find(
    database: Database,
    pattern: str,
    *,
    count_by: str | Sequence[str] | None = None,
    sort: str | None = None,
    top: int = 20,
    sample: int | None = None,
    seed: int = 1,
    context: int = 0,
    where: Expressions = None,
    group_by: Expressions = None,
) -> Result:
    """A concordance of a pattern's matches: the first `top` lines (0 is all), or a random `sample`.

    `sort` is left, right or match. With `count_by`, such as "lemma" or "v.lemma" for the label v, or with
    `group_by`, the matches are counted instead, and `top` is per group.
    """
    parsed, is_counted = parse(pattern), bool(count_by or group_by)
    if is_counted and (sort or sample is not None or context):
        raise UsageError(
            "--sort, --sample and --context shape lines, and a count has none.", "Leave them out."
        )
    check_draw(find, top, sample, seed)
    if sort is not None and sort not in _SORTS:
        raise unknown_choice("order", sort, _SORTS)
    keys = [Key(sort, _SORTS[sort], "surface", "\t")] if sort else _count_keys(parsed, count_by)
    corpora = corpora_of(database, Study(where=where, group_by=group_by), needs_word_rules=False)
    with database.query() as query:
        subcorpus = subcorpus_of(query, corpora, where, group_by)
        if subcorpus.reads_predicate:
            raise UsageError("only a linked use has a predicate.", "Give the pattern to `query examples`.")
        if taken := {key.name for key in keys} & set(subcorpus.groups):
            raise UsageError(
                f'results already have a column "{taken.pop()}".', "Give the group another name."
            )
        selected = _selected(query, corpora, parsed, keys, subcorpus)
        if is_counted:
            result = _counts(query, corpora, selected, keys, subcorpus, top)
        else:
            uses = relation("koou/patterns/as_uses", selected=selected, pattern=parsed.typed)
            chosen = _choose(
                query, corpora, uses, top if sample is None else sample, sample is not None, seed, keys
            )
            concordance = relation(
                "koou/patterns/concordance",
                lines=lines(chosen, context),
                is_sorted=bool(sort),
                has_corpus_column=len(corpora) > 1,
            )
            result = with_titles(query.result(concordance, _CONCORDANCE))
    return result if result else replace(result, notes=[*result.notes, "Nothing matches."])


def _count_keys(pattern: Pattern, count_by: str | Sequence[str] | None) -> list[Key]:
    labels, keys = [each.name for each in pattern.labels()], []
    for name in dict.fromkeys(name.strip() for each in listed(count_by) for name in each.split(",")):
        label, _, column = (f"{name}.surface" if name in labels else name).rpartition(".")
        if label and label not in labels:
            raise UsageError(
                f'the pattern has no label "{label}".', f"Put it before a part, as in {label}:[動詞]."
            )
        if (column := ALIASES.get(column, column)) not in COLUMNS:
            raise unknown_choice("column or label", column, [*COLUMNS, *labels])
        ids = f"label_{labels.index(label) + 1}" if label else _MATCH
        # The dictionary gives an unknown word no lemma.
        shown = "coalesce(nullif(lemma, ''), surface)" if column == "lemma" else column
        keys.append(Key(name, ids, shown, "" if column.endswith("surface") else " "))
    return keys


def _selected(
    query: Query, corpora: Sequence[CorpusRecord], pattern: Pattern, keys: Sequence[Key], subcorpus: Subcorpus
) -> Relation:
    matchers = [matcher_for(query, corpus, pattern) for corpus in corpora]
    labels = [each.name for each in pattern.labels()]
    in_corpora = (
        relation(
            "koou/patterns/found",
            corpus_id=corpus.corpus_id,
            matches=only_at_keys(
                corpus.corpus_id, matcher.matches(labels), bool(corpus.settings.get("hits"))
            ),
            keys=tuple(keys),
            has_quotations=subcorpus.reads_quotes,
        )
        for corpus, matcher in zip(corpora, matchers, strict=True)
    )
    found = union(*in_corpora).named("found").kept()
    check_lacking(query, corpora[0], matchers, query.has_rows(found))
    selected = subcorpus.of(found)
    for number, key in enumerate(keys, 1):
        selected = relation(
            "koou/patterns/keyed",
            found=selected,
            number=number,
            attribute=Sql(key.column),
            between_words=key.separator,
        )
    return selected


def _counts(
    query: Query,
    corpora: Sequence[CorpusRecord],
    selected: Relation,
    keys: Sequence[Key],
    subcorpus: Subcorpus,
    top: int,
) -> Result:
    counts = relation(
        "koou/patterns/counts",
        selected=selected,
        keys=tuple(keys),
        sizes=group_sizes(query, corpora, subcorpus, selected),
        groups=subcorpus.groups,
        top=top,
    )
    return query.result(counts, Layout(keep=[*(key.name for key in keys), "uses"]))


def _choose(
    query: Query,
    corpora: Sequence[CorpusRecord],
    uses: Relation,
    limit: int,
    is_random: bool,
    seed: int,
    keys: Sequence[Key],
) -> Relation:
    """Also notes what is left out."""
    (total,) = query.values(relation("checks/row_count", rows=uses))
    if 0 < limit < total:
        query.notes.append(f"{'A random' if is_random else 'The first'} {limit:,} of {total:,}.")
    first = relation(
        "koou/patterns/first",
        uses=identified(uses, corpora) if is_random else uses,
        top=limit,
        is_random=is_random,
        seed=seed,
        is_sorted=bool(keys),
    )
    return (first if is_random else identified(first, corpora)).kept()
