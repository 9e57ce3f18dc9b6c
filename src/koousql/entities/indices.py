"""Nobata, Sekine and Tsujii's indices of each entity class, from the corpus alone."""

from koousql.database import Database
from koousql.db.relations import Relation, Sql, relation
from koousql.entities.corpora import labelled
from koousql.entities.defaults import SAMPLE, THRESHOLD, WINDOW
from koousql.entities.staging import Counts, Ids, Text
from koousql.errors import UsageError, require_between
from koousql.output import Layout
from koousql.result import Result

INDEX_KINDS = ("mention", "word", "character", "before", "after")

_WIDEST_WINDOW = 100
_LARGEST_SAMPLE = 100_000


def classes(db: Database) -> Result:
    """How many mentions each class has, and how many different ones."""
    scope = labelled(db)
    with db.query() as query:
        sizes = relation("entities/indices/classes", corpus_ids=scope.ids)
        return query.result(sizes, Layout(hide=scope.needless_columns))


def indices(
    db: Database,
    *,
    train: str | None = None,
    window: int = WINDOW,
    threshold: float = THRESHOLD,
    sample: int = SAMPLE,
    counts: bool = False,
    keep_numbers: bool = False,
) -> Result:
    """Every index of every class. `train` names a corpus; `counts` adds numerators and denominators."""
    scope = labelled(db, train)
    check_counting(window, threshold, sample)
    counted = Counts(Text(scope.ids_with_train, keep_numbers=keep_numbers), INDEX_KINDS, window)
    table = index_table(counted, scope.ids, scope.train_id, threshold, sample, shows_counts=counts)
    layout = Layout(
        keep=("corpus", "class", "mentions", "fe", "ci"), hide=scope.needless_columns, figure="indices"
    )
    with db.query() as query:
        query.notes += scope.training_notes()
        return query.result(table, layout)


def stored_macro(corpus_id: Sql, window: Sql) -> Relation:
    ids = Sql(f"[{corpus_id}]")
    return relation("views/indices", indices=index_table(Counts(Text(ids), INDEX_KINDS, window), ids, None))


def index_table(
    counts: Counts,
    corpus_ids: Ids,
    train_id: int | None,
    threshold: float = THRESHOLD,
    sample: int = SAMPLE,
    *,
    known: Relation | None = None,
    shows_counts: bool = False,
) -> Relation:
    def variety(kind: str) -> Relation:
        return relation("entities/indices/variety", terms=counts.terms, kind=kind)

    def concentration(kind: str, threshold: float = 0) -> Relation:
        return relation("entities/indices/concentration", terms=counts.terms, kind=kind, threshold=threshold)

    look_up = None
    if train_id:
        phrases, matches = counts.text.phrases, counts.text.matches(train_id, corpus_ids).kept()
        look_up = relation(
            "entities/indices/look_up", phrases=phrases, matches=matches, train_id=train_id
        ).kept()
    return relation(
        "entities/indices/indices",
        look_up=look_up,
        fe=variety("mention"),
        fw=variety("word"),
        fc=variety("character"),
        fcw_pre=variety("before"),
        fcw_fol=variety("after"),
        ci=concentration("character"),
        ci_cut=concentration("character", threshold),
        cwi_pre=concentration("before"),
        cwi_fol=concentration("after"),
        sampled=relation("entities/indices/sampled", terms=counts.terms, sample=sample),
        evidence=known or evidence(counts, corpus_ids, train_id),
        shows_counts=shows_counts,
    )


def evidence(counts: Counts, corpus_ids: Ids, train_id: int | None) -> Relation:
    by_mention = relation(
        "entities/indices/mention_evidence",
        phrases=counts.text.phrases,
        mention_words=counts.text.mention_words,
        neighbours=counts.neighbours,
        terms=counts.terms,
        frequencies=counts.frequencies,
        corpus_ids=corpus_ids,
        train_id=train_id,
    )
    return relation("entities/indices/class_evidence", mention_evidence=by_mention).kept()


def check_counting(window: int, threshold: float = THRESHOLD, sample: int = SAMPLE) -> None:
    require_between(1, _WIDEST_WINDOW, window=window)
    require_between(1, _LARGEST_SAMPLE, sample=sample)
    if not 0 <= threshold <= 1:
        raise UsageError(f"--threshold must be from 0 to 1, not {threshold}.")
