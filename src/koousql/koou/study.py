"""The uses that a study is about: found, linked or coded, and selected."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from koousql.database import Database, Query
from koousql.db.catalog import CorpusRecord
from koousql.db.relations import Relation, relation
from koousql.errors import unknown_choice
from koousql.files.source import Source
from koousql.koou import sheets
from koousql.koou.links import link
from koousql.koou.rules.grammar import Grammar, read_grammar
from koousql.koou.subcorpora import Expressions, Subcorpus, mentions, subcorpus_of
from koousql.koou.triggers import ADVERBS, Names, find_in_all, tidy_names
from koousql.model import PathLike


class Study(TypedDict, total=False):
    """Which uses a query takes, and how they get their endings."""

    where: Expressions
    group_by: Expressions
    by_form: bool
    discover: bool  # set the lexicon aside
    endings: PathLike | None  # the user's own list
    coded: PathLike | None
    rules: PathLike | None


@dataclass(frozen=True)
class Studied:
    found: Relation  # every use
    uses: Relation  # the same with its ending or, with a sheet, the uses as it codes them
    identified: Relation  # `uses` with their ids
    of: Callable[[Relation], Relation]  # gives some rows of `found` their endings
    subcorpus: Subcorpus
    grammar: Grammar
    ending_names: Relation  # one row per spelling of an ending

    def selected(self) -> Relation:
        return self.subcorpus.of(self.uses)


def corpora_of(database: Database, study: Study, *, needs_word_rules: bool = True) -> list[CorpusRecord]:
    """Those chosen; or all, if an expression names the column `corpus` or a sheet says which uses count."""
    if unknown := sorted(set(study) - set(Study.__annotations__)):
        raise unknown_choice("option", unknown[0], Study.__annotations__)
    if database.chosen:
        return database.chosen
    if study.get("coded") or mentions(
        database.connection, "corpus", study.get("where"), study.get("group_by")
    ):
        every = database.chosen_or_all()
        return [each for each in every if each.settings["words"] or not needs_word_rules] or every
    return [database.only_corpus()]


def studied(
    query: Query,
    corpora: Sequence[CorpusRecord],
    names: Names,
    study: Study,
    *,
    kinds: Sequence[str] = ADVERBS,
    spells: bool = True,
    scopes_all: bool = True,
    for_sheet: bool = False,
    divisions: Sequence[Subcorpus] | None = None,
) -> Studied:
    """`for_sheet` adds every column that a sheet shows: the predicate, in_quote and the metadata.

    `divisions` are other groupings that the caller will apply, as it may in_quote.
    """
    coded, endings = study.get("coded"), study.get("endings")
    sheet = sheets.read_coded(Source.of(coded)) if coded else None
    subcorpus = subcorpus_of(
        query,
        corpora,
        study.get("where"),
        study.get("group_by"),
        added=sheet.columns if sheet else (),
        has_all_columns=for_sheet,
    )
    grammar = read_grammar(
        {each.tagset for each in corpora if each.settings["words"]},
        study.get("rules"),
        discover=bool(study.get("discover")),
    )
    own = sheets.read_own_endings(Source.of(endings)) if endings else None
    parts = [subcorpus, *(divisions or ())]
    has_predicates = for_sheet or any(each.reads_predicate for each in parts)
    links = link(
        find_in_all(query, corpora, sheet.triggers if sheet else names, kinds),
        grammar,
        # Which predicate a use modifies is known only once it is linked, and a sheet's columns once it is coded.
        groupings=[each.of for each in parts if not (each.is_whole or each.reads_predicate or each.added)],
        own_endings=own,
        by_form=bool(study.get("by_form")),
        spells=spells or bool(sheet or own),
        scopes_all=scopes_all or has_predicates or bool(sheet or own),
        has_predicates=has_predicates,
        has_rows=query.has_rows,
        has_quotations=divisions is not None or any(each.reads_quotes for each in parts),
    )
    uses, with_ids = links.uses, identified(links.uses, corpora)
    if sheet:
        if not for_sheet:  # the query's SQL may be passed on, and a coder's remarks are not for it
            sheet = sheet.with_only({place for each in parts for place in each.added})
        uses = with_ids = sheets.as_coded(query, sheet, with_ids.kept(), links.candidates, tidy_names(names))
    if own and (unlinked := query.values(relation("checks/unlinked_endings", listed=own, links=links.uses))):
        query.notes.append(f"No use ends in: {', '.join(unlinked)}.")
    if names and not (sheet or own):
        query.notes += _lexicon_notes(query, links.unlisted_families)
    return Studied(links.found, uses, with_ids, links.of, subcorpus, grammar, links.ending_names)


def in_family(uses: Relation, family: str | None) -> Relation:
    return relation("koou/links/in_family", links=uses, family=family)


def _lexicon_notes(query: Query, unlisted_families: Relation) -> list[str]:
    return [
        f"{row['trigger']} also calls for {row['family']} here, in {row['share']:.0%} of its uses. "
        "The lexicon lacks that family, so they are ∅; --discover counts them."
        for row in query.records(unlisted_families)
    ]


def identified(uses: Relation, corpora: Sequence[CorpusRecord]) -> Relation:
    return relation("koou/examples/identified", uses=uses, corpus_ids=[each.corpus_id for each in corpora])
