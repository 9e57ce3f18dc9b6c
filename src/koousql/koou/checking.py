"""Finds broken 呼応: a trigger whose ending is required, with a predicate that lacks it and no excuse."""

from dataclasses import dataclass, replace

from koousql.database import Database, Query
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, relation, rows
from koousql.errors import UsageError, unknown_choice
from koousql.koou import scopes
from koousql.koou.rules.excuses import LANGUAGES, read_excuses
from koousql.koou.rules.grammar import Grammar, read_grammar
from koousql.koou.subcorpora import Expressions, subcorpus_of
from koousql.koou.triggers import ALL_KINDS, find, labels_of, pooled
from koousql.model import PathLike
from koousql.output import Layout
from koousql.result import Result

_SUMMARY = {
    "en": "Findings: {findings:,}. Uses that were checked: {uses:,}.",
    "ja": "指摘は {findings:,} 件です（調べた用例は {uses:,} 件）。",
}


@dataclass(frozen=True)
class _Linked:
    uses: Relation
    candidates: Relation


def check(
    database: Database,
    *,
    counts: bool = False,
    where: Expressions = None,
    group_by: Expressions = None,
    examples: Database | None = None,
    language: str = "en",
    rules: PathLike | None = None,
) -> Result:
    """A row for each broken 呼応; with `counts` or `group_by`, their number for each trigger and group.

    `examples` is a corpus from which each finding gets a right sentence.
    """
    if language not in LANGUAGES:
        raise unknown_choice("language", language, LANGUAGES)
    corpus = database.only_corpus()
    with database.query() as query:
        subcorpus = subcorpus_of(query, [corpus], where, group_by)
        if subcorpus.reads_predicate:
            raise UsageError("check has no column predicate.", "Each finding shows its predicate as `found`.")
        excuses, wordings = read_excuses(query, rules, language)
        grammar = read_grammar({corpus.tagset}, rules)
        linked = _linked(query, corpus, grammar, subcorpus.reads_quotes)
        selected = subcorpus.of(linked.uses).kept()
        broken = _broken(selected, linked.candidates, excuses, grammar)
        if counts or subcorpus.groups:
            table = relation(
                "koou/check/counts",
                selected=selected,
                broken=broken,
                groups=tuple(subcorpus.groups),
            )
            return query.result(table, Layout(bar="share"))
        right = _right_sentences(examples, rules, query.records(broken)) if examples else None
        result = query.result(
            relation("koou/check/findings", broken=broken, wordings=wordings, examples=right),
            Layout(keep=("sentence", "calls_for", "example"), hide=("trigger",)),
        )
        (uses,) = query.values(relation("checks/row_count", rows=selected))
    result.notes.append(_SUMMARY[language].format(findings=len(result), uses=uses))
    return result


def _linked(
    query: Query,
    corpus: CorpusRecord,
    grammar: Grammar,
    has_quotations: bool = False,
    only: list[str] | None = None,
) -> _Linked:
    found = find(query, corpus, None, ALL_KINDS)
    labels = labels_of([found])
    listed = relation("koou/links/listed", labels=labels, lexicon=grammar.lexicon).kept()
    required = relation("koou/check/required", listed=listed, names=only)
    triggers = relation(
        "koou/check/required_triggers", triggers=found.triggers, labels=labels, required=required
    )
    # The linker's steps for listed triggers. What the corpus attracts has no bearing on them.
    found = replace(found, triggers=triggers)
    uses = pooled([found], labels, by_form=False, has_quotations=has_quotations)
    scoped = scopes.with_scopes(uses, [scopes.text_of(found, uses, grammar)], grammar).kept()
    candidates = scopes.candidates(scoped, grammar)
    links = scopes.links(candidates, relation("koou/links/listed_calls", listed=listed), grammar)
    return _Linked(relation("koou/check/answered", scopes=scoped, links=links, required=required), candidates)


def _broken(selected: Relation, candidates: Relation, excuses: Relation, grammar: Grammar) -> Relation:
    unanswered = relation("koou/check/unanswered", selected=selected).kept()
    suspects = relation(
        "koou/check/suspects",
        unanswered=unanswered,
        predicates=relation("koou/links/predicates", scopes=unanswered, grammar=grammar),
        words=relation("corpus/tokens", sentences=relation("koou/examples/own_sentences", chosen=unanswered)),
        grammar=grammar,
    ).kept()
    return relation("koou/check/broken", suspects=suspects, candidates=candidates, excuses=excuses).kept()


def _right_sentences(database: Database, rules: PathLike | None, broken: list[dict[str, str]]) -> Relation:
    corpus, records = database.only_corpus(), []
    if triggers := sorted({row["listed_as"] for row in broken}):
        with database.query() as query:
            linked = _linked(query, corpus, read_grammar({corpus.tagset}, rules), only=triggers)
            records = query.records(relation("koou/check/examples", linked=linked.uses))
    return rows("examples", records, listed_as="text", example="text")
