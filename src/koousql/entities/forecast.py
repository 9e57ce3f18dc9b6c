"""Which classes will be hard, and why."""

from pathlib import Path

from koousql.database import Database
from koousql.db.relations import relation, rows
from koousql.entities.corpora import labelled
from koousql.entities.defaults import WINDOW
from koousql.entities.indices import INDEX_KINDS, evidence
from koousql.entities.staging import Counts, Text
from koousql.output import Layout
from koousql.result import Result


def difficulty(db: Database, *, train: str | None = None, language: str = "en") -> Result:
    """The recommended score of each class, from 0 (easy) to 1, with its reason in "en" or "ja"."""
    from koousql.output.figures.style import words_in

    scope = labelled(db, train)
    counts = Counts(Text.of(scope), INDEX_KINDS, WINDOW)
    words = words_in(language, Path(__file__).with_name("reasons.toml"))
    ranked = relation(
        "entities/forecast/difficulty",
        evidence=evidence(counts, scope.ids, scope.train_id),
        terms=counts.terms,
        wording=rows(
            "wording", [{"key": key, "phrase": words[key]} for key in words], key="text", phrase="text"
        ),
        separator=words["and"],
        train_id=scope.train_id,
    )
    layout = Layout(hide=(*scope.needless_columns, "inside", "context", "examples"), figure="indices")
    with db.query() as query:
        query.notes += scope.training_notes()
        if not train:
            query.notes.append(
                "With no --train, each corpus stands in for its training set: a rough forecast."
            )
        return query.result(ranked, layout)
