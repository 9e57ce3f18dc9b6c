"""One self-contained page about a corpus."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from koousql.database import Database
from koousql.entities.defaults import MIN_MENTIONS
from koousql.entities.predictions import Predictions
from koousql.errors import UsageError, refuse_unused, require_at_least
from koousql.koou.counting import STORED_MIN_COUNT
from koousql.koou.evaluation.judging import PAPER_TOP, Gold
from koousql.koou.study import Study
from koousql.koou.subcorpora import Expressions, tidy_expressions
from koousql.koou.triggers import ADVERBS, ALL_KINDS, Names, tidy_names
from koousql.loading.options import typed
from koousql.model import PathLike, Paths, listed
from koousql.output import replacing
from koousql.output.cells import printable


def report(
    database: Database,
    path: PathLike = "report.html",
    triggers: Names = None,
    *,
    language: str = "en",
    title: str | None = None,
    particles: bool = False,
    where: Expressions = None,
    group_by: Expressions = None,
    by_form: bool = False,
    discover: bool = False,
    coded: PathLike | None = None,
    rules: PathLike | None = None,
    seed: int = 1,
    gold: Gold = None,
    top: int = PAPER_TOP,
    min_count: int = STORED_MIN_COUNT,
    train: str | None = None,
    scores: Paths | None = None,
    predictions: Predictions | None = None,
    min_mentions: int = MIN_MENTIONS,
    **reading: Any,
) -> Path:
    """Write a page, in "en" or "ja", with all that the corpus and the given files allow.

    Each `group_by` is one way to divide the corpus. `gold` adds precision curves, up to `top`.
    `scores` or `predictions` add the systems and correlations, and `reading` says how they are read.
    The queries' notes are not on the page: they go to the logger "koousql".
    """
    from koousql.report.classes import add_entities
    from koousql.report.evaluation import add_evaluation
    from koousql.report.explorer import add_koou
    from koousql.report.koou import koou_tables
    from koousql.report.method import add_method
    from koousql.report.page import Page

    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"the report is a web page, and {path} is not named as one.", "Try -o report.html")
    require_at_least(1, top=top)
    if not gold:
        refuse_unused(report, "without --gold", top=top, min_count=min_count)
    if triggers or coded:
        refuse_unused(report, "with --trigger or --coded", particles=particles)
    if not (scores or predictions):
        refuse_unused(report, "without --scores or --predictions", min_mentions=min_mentions)
    corpora = [each for each in database.chosen_or_all() if database.chosen or each.corpus != train]
    analysed = [each for each in corpora if each.settings["words"]]
    names = " · ".join(each.corpus for each in corpora)
    page = Page(language, title or (database.path.stem if names == "main" else names))
    page.parts |= {"where": tidy_expressions(where), "train": train, "coded": _names(coded)}
    repeated = {
        "trigger": tidy_names(triggers),
        "where": tidy_expressions(where),
        "group_by": tidy_expressions(group_by),
        "gold": _names(gold),
        "scores": _names(scores),
        "predictions": _names(predictions),
    }
    single = {
        "metadata": database.metadata,
        "particles": particles,
        "by_form": by_form,
        "discover": discover,
        "coded": coded,
        "rules": rules,
        "seed": seed,
        "top": top if gold else None,
        "min_count": min_count if gold else None,
        "train": train,
        "min_mentions": min_mentions if scores or predictions else None,
    }
    settings = [
        flag for name, values in repeated.items() for value in values for flag in typed({name: value})
    ]
    add_method(page, database, corpora, train, [*settings, *typed(single | reading)])
    with replacing(path) as draft:
        # The users' files come first, so that a mistake in one is told before the long step.
        if gold:
            add_evaluation(page, database, gold, top, min_count, where)
        add_entities(page, database, corpora, train, scores, predictions, min_mentions, **reading)
        if analysed or triggers or coded:
            study = Study(
                where=where, group_by=group_by, by_form=by_form, discover=discover, coded=coded, rules=rules
            )
            kinds = ALL_KINDS if particles else ADVERBS
            with database.query() as query:
                if tables := koou_tables(query, analysed or corpora, triggers, study, kinds, seed):
                    add_koou(page, tables, rules, has_several_corpora=len(corpora) > 1)
        draft.write_text(page.html(), "utf-8")
    for note in page.notes:
        logging.getLogger("koousql").warning("%s", printable(note))
    return Path(path)


def _names(files: Predictions | None) -> list[str]:
    return list(files) if isinstance(files, Mapping) else [Path(each).name for each in listed(files)]
