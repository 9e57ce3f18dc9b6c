"""How well the indices foretell what systems score."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, Literal

from koousql.db.templates import Rows
from koousql.entities.base import (
    EntityQueries,
    Predictions,
    query_without_corpus,
)
from koousql.errors import InputError, UsageError, require_at_least, unknown_choice
from koousql.files.options import ReadOptions
from koousql.files.source import Source
from koousql.model import DEFAULT_SAMPLE, PAPER_THRESHOLD, PathLike, Paths, listed
from koousql.output import Layout
from koousql.queries.base import Query
from koousql.result import Result

View = Literal["coefficients", "points", "sweep"]
Record = dict[str, Any]

_LACKS = {
    "indices": "Left out, since they have scores but no mentions or indices",
    "scores": "Left out, since they have no scores",
    "some scores": "Scored for only some systems, of which MEAN is then the mean",
}


class CorrelationQueries(EntityQueries):
    def correlation(
        self,
        scores: Paths | None = None,
        *,
        predictions: Predictions | None = None,
        indices: PathLike | None = None,
        view: View = "coefficients",
        train: str | None = None,
        tune_on: str | None = None,
        min_mentions: int = 1,
        window: int = 1,
        threshold: float = PAPER_THRESHOLD,
        sample: int = DEFAULT_SAMPLE,
        keep_numbers: bool = False,
        **reading: Any,
    ) -> Result:
        """Each index against the systems' F, from tables of `scores` or from `predictions`.

        The view "points" gives each class's index and F, and "sweep" CI's r under each threshold.
        `tune_on` names the corpus whose best threshold the others take. `indices` is a table of values.
        """
        if bool(scores) == bool(predictions):
            raise UsageError("a correlation needs the systems' F.", "Give either --scores or --predictions.")
        _check(view, min_mentions, has_corpus=not indices, tune_on=tune_on)
        corpora = [self._only_labelled(train)] if predictions else self._labelled(train)
        classes = {corpus.corpus: self._classes[corpus.corpus_id] for corpus in corpora}
        options = ReadOptions(**reading)
        with self._query(min_mentions=min_mentions, tune_on=tune_on) as query:
            if predictions:
                from koousql.entities.predictions import judge_against_corpus

                judge_against_corpus(query, corpora[0], classes[corpora[0].corpus], predictions, options)
                query.step("system_scores", "entities/predicted_scores", corpus=corpora[0].corpus)
            else:
                records = _read_scores(listed(scores), classes, options, in_order=bool(self._chosen))
                query.step("system_scores", "entities/given_scores", scores=Rows(records))
                scored = {record["corpus"] for record in records}
                corpora = self._chosen or [corpus for corpus in corpora if corpus.corpus in scored]
            if tune_on and tune_on not in (names := [corpus.corpus for corpus in corpora]):
                raise unknown_choice("scored corpus", tune_on, names)
            if indices:
                values = _matched(indices, _read_indices(indices, options), classes)
                query.step("index_values", "entities/given_indices", indices=Rows(values))
                return _result(query, view)
            query.params |= self._counting(
                corpora, train, window=window, threshold=threshold, sample=sample, keep_numbers=keep_numbers
            )
            query.notes += self._training_notes(corpora, train)
            query.step("swept_indices", "entities/swept_indices", train_id=None)
            if view == "sweep":
                query.step("index_values", "corpus/table", table="swept_indices")
            else:
                query.step("own_indices", "entities/own_indices")
                query.step("index_values", "entities/with_best_thresholds")
            return _result(query, view)


def correlate(
    scores: Paths,
    indices: PathLike | None = None,
    *,
    view: View = "coefficients",
    min_mentions: int = 1,
    encoding: str | None = None,
) -> Result:
    """`Corpus.correlation` from tables alone. Without `indices`, the table of scores holds them too."""
    _check(view, min_mentions, has_corpus=False)
    options, tables = ReadOptions(encoding=encoding), listed(scores)
    if not tables:
        raise UsageError("a correlation needs the systems' F.", "Give either --scores or --predictions.")
    values = _read_indices(indices or tables[0], options)
    classes: dict[str, list[str]] = {}
    for value in values:
        value["corpus"] = value["corpus"] or "main"
        classes.setdefault(value["corpus"], []).append(value["class"])
    with query_without_corpus() as query:
        query.params["min_mentions"] = min_mentions
        query.step("index_values", "entities/given_indices", indices=Rows(values))
        records = _read_scores(tables, classes, options, in_order=False)
        query.step("system_scores", "entities/given_scores", scores=Rows(records))
        return _result(query, view)


def holds_indices(scores: PathLike, encoding: str | None = None) -> bool:
    from koousql.entities import sheets

    return sheets.holds_indices(Source.of(scores, ReadOptions(encoding=encoding)))


def _check(view: str, min_mentions: int, *, has_corpus: bool, tune_on: str | None = None) -> None:
    require_at_least(1, min_mentions=min_mentions)
    if view not in (views := ("coefficients", "points", "sweep")):
        raise unknown_choice("view", view, views)
    if not has_corpus and (view == "sweep" or tune_on):
        raise UsageError("a threshold cannot be chosen on a table of indices.", "Use the corpus itself.")


def _read_indices(path: PathLike, options: ReadOptions) -> list[Record]:
    from koousql.entities.sheets import read_indices

    return read_indices(Source.of(path, options))


def _read_scores(
    paths: Sequence[PathLike], classes: Mapping[str, Sequence[str]], options: ReadOptions, *, in_order: bool
) -> list[Record]:
    """With `in_order`, as many tables as corpora belong to those in turn."""
    from koousql.entities.sheets import read_scores

    scores: dict[tuple[str, str, str], Record] = {}
    for number, path in enumerate(paths):
        records = read_scores(Source.of(path, options))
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
    from koousql.files.sheets import fold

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


def _result(query: Query, view: View) -> Result:
    from koousql.entities.sheets import INDICES

    unmatched = query.look_up("entities/unmatched_classes")
    for (corpus, lacks), rows in groupby(unmatched, lambda row: (row["corpus"], row["lacks"])):
        query.notes.append(f"{_LACKS[lacks]} ({corpus}): {', '.join(row['class'] for row in rows)}.")
    if view == "sweep":
        result = query.result("entities/sweep", Layout(figure=view))
    else:
        layout = Layout(keep=("index", "system", "classes", "r", "r_low", "r_high"), figure=view)
        result = query.result(
            "entities/correlation", layout, index_order=list(INDICES), shows_points=view == "points"
        )
    if not result:
        raise InputError(
            " ".join(["no class has both indices and scores.", *query.notes]),
            "Give the classes the same names on both sides, and check --min-mentions.",
        )
    if view != "points":
        result.notes += _caveats(result)
    return result


def _caveats(result: Result) -> list[str]:
    rows = result.to_dicts()
    caveats = {
        "Under three classes there is no r: any two points lie on a line.": any(
            row["classes"] < 3 for row in rows
        ),
        "Three classes give no interval: that needs four.": any(row["classes"] == 3 for row in rows),
        "There is no r where the index, or F, is the same for every class.": any(
            row["classes"] >= 3 and row["r"] is None for row in rows
        ),
        "The best threshold (ci_best) is chosen on these same scores, which flatters its r. See --tune-on.": any(
            row.get("is_best") or row.get("index") == "ci_best" for row in rows
        ),
    }
    return [caveat for caveat, applies in caveats.items() if applies]
