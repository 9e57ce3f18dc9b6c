"""How well the indices foretell what systems score."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, Literal

from koousql.database import Database, Query
from koousql.db.relations import Relation, relation, rows
from koousql.entities import sheets
from koousql.entities.corpora import labelled
from koousql.entities.defaults import MIN_MENTIONS, SAMPLE, SEED, THRESHOLD, WINDOW
from koousql.entities.forecast import forecast
from koousql.entities.indices import INDEX_KINDS, check_counting, index_table
from koousql.entities.judging import against_corpus, query_without_corpus
from koousql.entities.predictions import Predictions, reading_options
from koousql.entities.resampling import observed, tallies_of
from koousql.entities.sheets import Record
from koousql.entities.staging import Counts, Text
from koousql.errors import InputError, UsageError, refuse_unused, require_at_least, unknown_choice
from koousql.files.options import ReadOptions
from koousql.files.sheets import fold
from koousql.files.source import Source
from koousql.model import PathLike, Paths, listed
from koousql.output import Layout
from koousql.progress import Progress
from koousql.result import Result

View = Literal["coefficients", "points", "sweep"]

_NEEDS_SCORES = ("a correlation needs the systems' F.", "Give either --scores or --predictions.")
_LACKS = {
    "indices": "Left out, since they have scores but no mentions or indices",
    "scores": "Left out, since they have no scores",
    "some scores": "Scored for only some systems, of which MEAN is then the mean",
}


def correlation(
    db: Database,
    scores: Paths | None = None,
    *,
    predictions: Predictions | None = None,
    indices: PathLike | None = None,
    view: View = "coefficients",
    train: str | None = None,
    tune_on: str | None = None,
    min_mentions: int = MIN_MENTIONS,
    window: int = WINDOW,
    threshold: float = THRESHOLD,
    sample: int = SAMPLE,
    keep_numbers: bool = False,
    seed: int = SEED,
    progress: Progress | None = None,
    **reading: Any,
) -> Result:
    """Each index against the systems' F, from tables of `scores` or from `predictions`.

    The view "points" gives each class's index and F, and "sweep" CI's r under each threshold.
    `tune_on` names the corpus whose best threshold the others take. `indices` is a table of values.
    """
    if bool(scores) == bool(predictions):
        raise UsageError(*_NEEDS_SCORES)
    _check(view, min_mentions, has_corpus=not indices, tune_on=tune_on)
    check_counting(window, threshold, sample)
    if indices:
        counting = {"window": window, "threshold": threshold, "sample": sample, "keep_numbers": keep_numbers}
        refuse_unused(correlation, "with a table of indices", train=train, seed=seed, **counting)
    scope, options = labelled(db, train), reading_options(**reading)
    classes = {corpus.corpus: scope.classes[corpus.corpus] for corpus in scope.corpora}
    with db.query() as query:
        if predictions:
            table = observed(tallies_of(against_corpus(query, scope, predictions, options)))
            f1 = relation(
                "entities/correlation/predicted_scores", scores=table, corpus=scope.only.corpus
            ).kept()
        else:
            records = _read_scores(listed(scores), classes, options, in_order=bool(db.chosen))
            f1, scored = _given_scores(records), {record["corpus"] for record in records}
            scope = replace(
                scope, corpora=db.chosen or [each for each in scope.corpora if each.corpus in scored]
            )
        if tune_on and tune_on not in (names := [corpus.corpus for corpus in scope.corpora]):
            raise unknown_choice("scored corpus", tune_on, names)
        if indices:
            given = _matched(indices, sheets.read_indices(Source.of(indices, options)), classes)
            return _result(query, view, _given_indices(given), f1, min_mentions)
        query.notes += scope.training_notes()
        characters = Counts(Text(scope.ids, keep_numbers=keep_numbers), ("mention", "character"), window)
        values = relation("entities/correlation/swept_indices", terms=characters.terms).kept()
        if view != "sweep":
            counts = Counts(Text(scope.ids_with_train, keep_numbers=keep_numbers), INDEX_KINDS, window)
            table = relation(
                "entities/correlation/with_forecast",
                indices=index_table(counts, scope.ids, scope.train_id, threshold, sample),
                forecast=forecast(db, query, scope, seed, progress),
            )
            values = relation(
                "entities/correlation/with_best_thresholds",
                own_indices=relation("entities/correlation/own_indices", indices=table, threshold=threshold),
                swept_indices=values,
                sweep=_figures("sweep", values, f1, min_mentions),
                tune_on=tune_on,
            ).kept()
        return _result(query, view, values, f1, min_mentions)


def correlate(
    scores: Paths,
    indices: PathLike | None = None,
    *,
    view: View = "coefficients",
    min_mentions: int = MIN_MENTIONS,
    encoding: str | None = None,
) -> Result:
    """`Corpus.correlation` from tables alone. Without `indices`, the table of scores holds them too."""
    _check(view, min_mentions, has_corpus=False)
    options, tables = ReadOptions(encoding=encoding), listed(scores)
    if not tables:
        raise UsageError(*_NEEDS_SCORES)
    values = sheets.read_indices(Source.of(indices or tables[0], options))
    classes: dict[str, list[str]] = {}
    for value in values:
        value["corpus"] = value["corpus"] or "main"
        classes.setdefault(value["corpus"], []).append(value["class"])
    f1 = _given_scores(_read_scores(tables, classes, options, in_order=False))
    with query_without_corpus() as query:
        return _result(query, view, _given_indices(values), f1, min_mentions)


def _check(view: str, min_mentions: int, *, has_corpus: bool, tune_on: str | None = None) -> None:
    require_at_least(1, min_mentions=min_mentions)
    if view not in (views := ("coefficients", "points", "sweep")):
        raise unknown_choice("view", view, views)
    if not has_corpus and (view == "sweep" or tune_on):
        raise UsageError("a threshold cannot be chosen on a table of indices.", "Use the corpus itself.")


def _given_scores(records: list[Record]) -> Relation:
    return rows("system_scores", records, corpus="text", system="text", **{"class": "text"}, f1="double")


def _given_indices(records: list[Record]) -> Relation:
    names = dict.fromkeys(("corpus", "class", "index", "chosen"), "text")
    return rows("index_values", records, **names, mentions="bigint", value="double", threshold="double")


def _read_scores(
    paths: Sequence[PathLike], classes: Mapping[str, Sequence[str]], options: ReadOptions, *, in_order: bool
) -> list[Record]:
    """With `in_order`, as many tables as corpora belong to those in turn."""
    scores: dict[tuple[str, str, str], Record] = {}
    for number, path in enumerate(paths):
        records = sheets.read_scores(Source.of(path, options))
        is_paired = (
            in_order and len(paths) == len(classes) and not any(record["corpus"] for record in records)
        )
        for record in _matched(
            path, records, dict([list(classes.items())[number]]) if is_paired else classes
        ):
            record["system"] = "mean" if record["system"] == "MEAN" else record["system"]
            if scores.setdefault((record["corpus"], record["system"], record["class"]), record) is not record:
                raise InputError.at(
                    path,
                    None,
                    f"{record['system']} has two scores for {record['class']}.",
                    "Keep one, or rename the system.",
                )
    return list(scores.values())


def _matched(path: PathLike, records: list[Record], classes: Mapping[str, Sequence[str]]) -> list[Record]:
    """A table's rows under the names of the corpora and their classes, in whatever case and width it has them."""
    named = list(dict.fromkeys(record["corpus"] for record in records))
    if len(named) == len(classes) == 1:
        records = [{**record, "corpus": next(iter(classes))} for record in records]
    elif not set(named) & set(classes):
        raise InputError.at(
            path,
            None,
            f"its corpora ({', '.join(named) or 'unnamed'}) are none of these: {', '.join(classes)}.",
            "Choose one with --corpus, or name each row's in a column corpus.",
        )
    spellings = {
        (corpus, spelling): name
        for corpus, names in classes.items()
        for spelling, name in [*zip(map(fold, names), names, strict=True), *zip(names, names, strict=True)]
    }
    for record in records:
        corpus, name = record["corpus"], record["class"]
        record["class"] = spellings.get((corpus, name)) or spellings.get((corpus, fold(name)), name)
    return records


def _figures(view: View, values: Relation, f1: Relation, min_mentions: int) -> Relation:
    figures = relation(
        "entities/correlation/points", index_values=values, system_scores=f1, min_mentions=min_mentions
    )
    if view != "points":
        figures = relation("entities/correlation/coefficients", points=figures)
    if view == "sweep":
        return relation("entities/correlation/sweep", coefficients=figures)
    return relation("entities/correlation/in_order", figures=figures, index_order=list(sheets.INDICES))


def _result(query: Query, view: View, values: Relation, f1: Relation, min_mentions: int) -> Result:
    unmatched = query.records(relation("checks/unmatched_classes", index_values=values, system_scores=f1))
    for (corpus, lacks), found in groupby(unmatched, lambda row: (row["corpus"], row["lacks"])):
        query.notes.append(f"{_LACKS[lacks]} ({corpus}): {', '.join(row['class'] for row in found)}.")
    kept = () if view == "sweep" else ("index", "system", "classes", "r", "r_low", "r_high")
    result = query.result(_figures(view, values, f1, min_mentions), Layout(keep=kept, figure=view))
    if not result:
        raise InputError(
            " ".join(["no class has both indices and scores.", *query.notes]),
            "Give the classes the same names on both sides, and check --min-mentions.",
        )
    if view != "points":
        result.notes += _caveats(result)
    return result


def _caveats(result: Result) -> list[str]:
    caveats = {
        "Under three classes there is no r: any two points lie on a line.": any(
            row["classes"] < 3 for row in result
        ),
        "Three classes give no interval: that needs four.": any(row["classes"] == 3 for row in result),
        "There is no r where the index, or F, is the same for every class.": any(
            row["classes"] >= 3 and row["r"] is None for row in result
        ),
        "The best threshold (ci_best) is chosen on these same scores, which flatters its r. See --tune-on.": any(
            row.get("is_best") or row.get("index") == "ci_best" for row in result
        ),
    }
    return [caveat for caveat, applies in caveats.items() if applies]
