"""Gathers the uses that a query is about, from one corpus or several, linked to endings or not."""

from collections.abc import Sequence
from typing import TypedDict

from koousql.db.catalog import CorpusRecord
from koousql.db.templates import Rows
from koousql.errors import UsageError, unknown_choice
from koousql.files.source import Source
from koousql.koou.asking import Names, ask, merged_note, not_found, tidy_names
from koousql.koou.rules.grammar import grammar_params
from koousql.koou.selection import Expressions, mentions, select
from koousql.koou.sheets import CodedSheet, read_coded
from koousql.model import PathLike, counted
from koousql.queries.base import Queries, Query

_NOTED_TRIGGERS = 10


class Study(TypedDict, total=False):
    """Which uses a query takes, and how they get their endings."""

    where: Expressions
    group_by: Expressions
    by_form: bool
    endings: PathLike | None  # the user's own list
    coded: PathLike | None
    rules: PathLike | None


class StudyQueries(Queries):
    def _corpora_of(self, study: Study) -> list[CorpusRecord]:
        """Those chosen; or all, if an expression names the column `corpus` or a sheet says which uses count."""
        if unknown := sorted(set(study) - set(Study.__annotations__)):
            raise unknown_choice("option", unknown[0], Study.__annotations__)
        if (
            self._chosen
            or study.get("coded")
            or mentions("corpus", study.get("where"), study.get("group_by"))
        ):
            return self._chosen or [record for record in self._chosen_or_all() if record.settings["words"]]
        return [self._only_corpus()]


def gather_uses(
    query: Query, corpora: Sequence[CorpusRecord], names: Names, study: Study, found: str
) -> None:
    """Make a table of uses per corpus, which study/all_uses joins. `found` is their template."""
    lacking = set(tidy_names(names))
    tables: list[str] = []
    for corpus in corpora:
        lacking &= set(ask(query, corpus, names, missing_ok=True))
        query.step("labels", "study/labels", has_labels=bool(tables))
        tables.append(f"{found.rpartition('/')[2]}_{corpus.corpus_id}")
        query.step(tables[-1], "study/corpus_uses", found=found, by_form=study.get("by_form"))
    if lacking:
        raise not_found(query, corpora[0], min(lacking))
    query.params.update(use_tables=tables, items="study/all_uses")


def link_uses(
    query: Query,
    corpora: Sequence[CorpusRecord],
    names: Names,
    study: Study,
    *,
    spells: bool = True,
    for_sheet: bool = False,
) -> None:
    """Set `items` to a template of uses with their endings and families, and prepare the selection."""
    coded, own_endings = study.get("coded"), study.get("endings")
    sheet = read_coded(Source.of(coded)) if coded else None
    select(
        query,
        corpora,
        study.get("where"),
        study.get("group_by"),
        added=sheet.columns if sheet else (),
        needs_fields=for_sheet,
    )
    query.params.update(
        grammar_params({corpus.tagset for corpus in corpora if corpus.settings["words"]}, study.get("rules")),
        own_endings=Rows([]),
        has_own_endings=bool(own_endings),
        has_predicates=for_sheet,
        spells=spells or bool(sheet or own_endings),
        lists_candidates=False,
    )
    if sheet:
        _link_as_coded(query, corpora, names, study, sheet)
    else:
        gather_uses(query, corpora, names, study, "endings/links")
        query.params["items"] = "study/named_endings"
    if own_endings and (unlinked := [row["spelling"] for row in query.look_up("study/unlinked_endings")]):
        query.notes.append(f"No use ends in: {', '.join(unlinked)}.")


def note_merged_forms(query: Query, names: Names) -> None:
    merged = query.look_up("study/merged_forms") if names else []
    for row in merged[:_NOTED_TRIGGERS]:
        query.notes.append(merged_note(row["trigger"], row["forms"]))


def _link_as_coded(
    query: Query, corpora: Sequence[CorpusRecord], names: Names, study: Study, sheet: CodedSheet
) -> None:
    in_sheet = list(dict.fromkeys(row["trigger"] for row in sheet.rows))
    # A corrected ending may be one that no use is linked to, so its family is sought among all in reach.
    query.params["lists_candidates"] = True
    gather_uses(query, corpora, in_sheet, Study(), "endings/links")
    query.step("known_endings", "study/known_endings")
    query.params["lists_candidates"] = False
    gather_uses(query, corpora, in_sheet, study, "endings/links")
    query.step("identified", "examples/identified", uses="study/named_endings")
    query.step("coded", "study/coded_rows", coded_rows=Rows(sheet.rows))
    if unmatched := query.look_up("study/unmatched_rows"):
        others = ", ".join(str(row["line"]) for row in unmatched[1:20])
        raise sheet.source.error(
            unmatched[0]["line"],
            f"{unmatched[0]['id']} is no use in this corpus."
            + (f" Nor are {counted(len(unmatched) - 1, 'other row')}: lines {others}." if others else ""),
            "Name the corpus that the sheet came from, or delete those rows.",
        )
    typed = tidy_names(names)
    if typed and (unknown := [row["name"] for row in query.look_up("study/uncoded_names", triggers=typed)]):
        raise UsageError(f'the sheet has no use of "{unknown[0]}".', f"Its triggers: {', '.join(in_sheet)}.")
    query.params.update(items="study/coded_uses", coded_triggers=typed)
    excluded = sum(row["is_excluded"] for row in sheet.rows)
    blank = sum(not row["is_excluded"] and not row["ending"] for row in sheet.rows)
    query.notes.append(
        f"{sheet.source.shown}: {counted(len(sheet.rows), 'row')}, {excluded:,} excluded, {blank:,} not coded."
    )
