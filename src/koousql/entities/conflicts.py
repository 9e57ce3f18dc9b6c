"""Labels that contradict each other."""

from koousql.database import Database
from koousql.db.relations import relation
from koousql.entities.corpora import Choices, choose, labelled
from koousql.entities.defaults import TOP
from koousql.entities.staging import Text
from koousql.errors import UsageError, require_at_least
from koousql.result import Result

CONFLICT_KINDS = ("classes", "unlabelled", "repeated", "shared")


def conflicts(
    db: Database,
    classes: Choices = None,
    *,
    train: str | None = None,
    kinds: Choices = None,
    top: int = TOP,
    by_class: bool = False,
) -> Result:
    """Strings and sentences that are labelled in several ways, or repeated. `top` is per kind."""
    require_at_least(0, top=top)
    scope = labelled(db, train)
    corpus_id, chosen = scope.only.corpus_id, choose("kind of conflict", kinds, CONFLICT_KINDS)
    if "shared" in chosen and not train:
        raise UsageError("shared sentences need a training set.", "Name its corpus with --train.")
    text = Text([corpus_id], keep_numbers=True)
    inputs = {
        "string_uses": relation(
            "entities/conflicts/string_uses",
            spans=text.spans,
            words=text.words,
            phrases=text.phrases,
            matches=text.matches(corpus_id, [corpus_id]),
        ).kept(),
        "labelled_sentences": relation(
            "entities/conflicts/labelled_sentences", corpus_id=corpus_id, train_id=scope.train_id
        ).kept(),
        "classes": scope.choose_classes(classes),
    }
    with db.query() as query:
        if by_class:
            return query.result(relation("entities/conflicts/by_class", **inputs, train_id=scope.train_id))
        found = relation("entities/conflicts/conflicts", **inputs, kinds=chosen or [*CONFLICT_KINDS], top=top)
        result = query.result(found)
    if not result:
        result.notes.append("No conflict was found.")
    return result
