"""The words that stand near a trigger, word, phrase or pattern."""

from koousql.database import Database
from koousql.db.relations import Relation, Sql, relation
from koousql.errors import DatabaseError, require_at_least, unknown_choice
from koousql.koou.measures import parse_ranking, selected_sentences, within
from koousql.koou.subcorpora import Expressions
from koousql.koou.triggers import CorpusId, find_in_all
from koousql.output import Layout
from koousql.result import Result

MEASURES = ("llr", "log_dice", "pmi", "t_score")


def collocates(
    database: Database,
    target: str,
    *,
    left: int = 3,
    right: int = 3,
    by: str = "llr",
    pos: str | None = None,
    min_count: int = 3,
    top: int = 20,
    where: Expressions = None,
) -> Result:
    """The lemmas that are commoner than elsewhere within `left` words before the target and `right` after it."""
    require_at_least(0, left=left, right=right, top=top, min_count=min_count)
    if (measure := "+".join(parse_ranking(by))) not in MEASURES:
        raise unknown_choice("measure of collocates", by, MEASURES)
    corpus = database.only_corpus()
    with database.query() as query:
        if pos and pos not in (
            known := query.values(relation("checks/parts_of_speech", corpus_id=corpus.corpus_id))
        ):
            raise unknown_choice("part of speech", pos, known)
        (found,) = find_in_all(query, [corpus], target)
        if found.is_hits:
            raise DatabaseError(
                f'corpus "{corpus.corpus}" is search hits, so it does not tell how common a word is elsewhere.',
                "Count the neighbours with `koousql query find --count-by`.",
            )
        cells = near(corpus.corpus_id, found.uses(), left, right, selected_sentences(query, corpus, where))
        best = relation(
            "koou/patterns/best_collocates",
            collocates=cells,
            by=Sql(measure),
            pos=pos,
            min_count=min_count,
            top=top,
        )
        result = query.result(best, Layout(keep=("rank", "lemma", "a", measure)))
    if not result:
        result.notes.append(f"No word is drawn to it {min_count} times or more. Try a lower --min-count.")
    return result


def near(
    corpus_id: CorpusId, uses: Relation, left: int | Sql, right: int | Sql, selected: Relation | None = None
) -> Relation:
    sentences = relation("corpus/sentences", corpus_id=corpus_id).inlined()
    return relation(
        "koou/patterns/collocates",
        corpus_id=corpus_id,
        uses=uses.materialized(),
        sentences=within(sentences, selected).inlined() if selected else sentences,
        left_words=left,
        right_words=right,
    )
