"""What gives each class away, and the mentions behind that."""

import unicodedata

from koousql.database import Database
from koousql.db.relations import relation
from koousql.entities.corpora import Choices, Labelled, choose, labelled
from koousql.entities.defaults import TOP, TOP_CLUES, WINDOW
from koousql.entities.indices import check_counting
from koousql.entities.staging import Counts, Text
from koousql.errors import UsageError, require_at_least
from koousql.output import Layout
from koousql.result import Result

CLUE_KINDS = ("character", "bigram", "word", "before", "after")


def clues(
    db: Database,
    classes: Choices = None,
    *,
    kinds: Choices = None,
    top: int = TOP_CLUES,
    window: int = WINDOW,
    keep_numbers: bool = False,
) -> Result:
    """What gives each class away. `top` is per class and kind, and 0 means all."""
    require_at_least(0, top=top)
    scope = labelled(db)
    terms = _counts(scope, kinds, window, keep_numbers).terms
    ranked = relation("entities/indices/clues", terms=terms, classes=scope.choose_classes(classes), top=top)
    with db.query() as query:
        return query.result(ranked, Layout(hide=scope.needless_columns))


def mentions(
    db: Database,
    classes: Choices = None,
    *,
    clue: str | None = None,
    kinds: Choices = None,
    top: int = TOP,
    window: int = WINDOW,
    keep_numbers: bool = False,
) -> Result:
    """Mentions in their sentences: all, or those behind a clue. `top` is per class, and 0 means all."""
    require_at_least(0, top=top)
    if kinds and not clue:
        raise UsageError("--kind says what kind the clue is, and there is no --clue.")
    scope = labelled(db)
    counts = _counts(scope, kinds, window, keep_numbers)
    lines = relation(
        "entities/indices/mention_examples",
        spans=counts.text.spans,
        items=counts.items if clue else None,
        kinds=counts.kinds,
        clue="".join(unicodedata.normalize("NFC", clue or "").split()),
        classes=scope.choose_classes(classes),
        top=top,
    )
    layout = Layout(
        keep=("class", "before", "mention", "after"),
        hide=(*scope.needless_columns, "start_offset", "stop_offset"),
        before_key=("before",),
        after_key=("after",),
    )
    with db.query() as query:
        result = query.result(lines, layout)
    if not result:
        result.notes.append("No mention has that clue. Write it as `query clues` does, with # for a number.")
    return result


def _counts(scope: Labelled, kinds: Choices, window: int, keep_numbers: bool) -> Counts:
    check_counting(window)
    chosen = choose("kind of clue", kinds, CLUE_KINDS) or CLUE_KINDS
    return Counts(Text(scope.ids_with_train, keep_numbers=keep_numbers), chosen, window)
