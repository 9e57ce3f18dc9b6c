"""One self-contained page about a corpus."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from koousql.database import Database
from koousql.entities.defaults import MIN_MENTIONS
from koousql.entities.predictions import Predictions
from koousql.errors import UsageError, refuse_unused, require_at_least
from koousql.koou.evaluation import PAPER_TOP, agreement, precision
from koousql.koou.judging import Gold
from koousql.koou.study import Study
from koousql.koou.subcorpora import Expressions, tidy_expressions
from koousql.koou.triggers import ADVERBS, ALL_KINDS, Names, tidy_names
from koousql.model import PathLike, Paths, listed
from koousql.output import replacing

_CURVE = (5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 5000)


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
    rules: PathLike | None = None,
    seed: int = 1,
    gold: Gold = None,
    top: int = PAPER_TOP,
    train: str | None = None,
    scores: Paths | None = None,
    predictions: Predictions | None = None,
    min_mentions: int = MIN_MENTIONS,
    **reading: Any,
) -> Path:
    """Write a page, in "en" or "ja", with all that the corpus and the given files allow.

    Each `group_by` is one way to divide the corpus. `gold` adds precision curves, up to `top`.
    `scores` or `predictions` add the correlations, and `reading` says how they are read.
    """
    from koousql.report.classes import add_entities
    from koousql.report.koou import koou_tables
    from koousql.report.page import Page

    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"the report is a web page, and {path} is not named as one.", "Try -o report.html")
    require_at_least(1, top=top)
    if not gold:
        refuse_unused(report, "without --gold", top=top)
    if triggers:
        refuse_unused(report, "with --trigger", particles=particles)
    if not (scores or predictions):
        refuse_unused(report, "without --scores or --predictions", min_mentions=min_mentions)
    corpora = [each for each in database.chosen_or_all() if database.chosen or each.corpus != train]
    settings = {
        "triggers": tidy_names(triggers),
        "where": tidy_expressions(where),
        "group-by": tidy_expressions(group_by),
        "particles": ["yes"] * particles,
        "by-form": ["yes"] * by_form,
        "discover": ["yes"] * discover,
        "rules": _names(rules),
        "seed": [str(seed)],
        "gold": _names(gold),
        "top": [str(top)] if gold else [],
        "train": [train] if train else [],
        "scores": _names(scores),
        "predictions": _names(predictions),
        "min-mentions": [str(min_mentions)] if scores or predictions else [],
    }
    names = " · ".join(each.corpus for each in corpora)
    page = Page(language, title or (database.path.stem if names == "main" else names), corpora, settings)
    with replacing(path) as draft:
        # The users' files come first, so that a mistake in one is told before the long step.
        if gold:
            tops = [*(each for each in _CURVE if each < top), top]
            page.add("evaluation", "precision", precision(database, gold=gold, top=tops, where=where))
            page.add("evaluation", "agreement", agreement(database, gold=gold, where=where))
        add_entities(
            page, database, corpora, train, scores, predictions, min_mentions=min_mentions, **reading
        )
        analysed = [each for each in corpora if each.settings["words"]]
        if analysed or triggers:
            study = Study(where=where, group_by=group_by, by_form=by_form, discover=discover, rules=rules)
            kinds = ALL_KINDS if particles else ADVERBS
            with database.query() as query:
                if tables := koou_tables(query, analysed or corpora, triggers, study, kinds, seed):
                    page.add_koou(tables, rules)
        draft.write_text(page.html(), "utf-8")
    return Path(path)


def _names(files: Predictions | None) -> list[str]:
    return list(files) if isinstance(files, Mapping) else [Path(each).name for each in listed(files)]
