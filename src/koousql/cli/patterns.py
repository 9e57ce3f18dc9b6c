"""Search by pattern, and collocates."""

from typing import Annotated

from typer import Argument, Option

from koousql.cli.examples import Context
from koousql.cli.options import GroupBy, Seed, Where, asks
from koousql.corpus import Corpus
from koousql.koou.patterns.collocates import MEASURES


@asks(Corpus.find)
def find(
    pattern: Annotated[
        str, Argument(help="""Such as "せっかく … [動詞] のに", or CQL: '[lemma="全然"] [pos="形容詞.*"]'.""")
    ],
    count_by: Annotated[
        list[str] | None,
        Option(help="Count the matches by surface, lemma, pos and so on; v.lemma is that of v:[動詞]."),
    ],
    sort: Annotated[str | None, Option(help="Order the lines by their words: left, right or match.")],
    top: Annotated[int, Option(help="The first so many rows; 0 shows all.")],
    sample: Annotated[int | None, Option(help="So many random lines instead.")],
    seed: Seed,
    context: Context,
    where: Where,
    group_by: GroupBy,
) -> None:
    """Show or count the matches of a pattern."""


@asks(Corpus.collocates)
def collocates(
    target: Annotated[str, Argument(help="Any word, phrase or pattern.")],
    left: Annotated[int, Option(help="So many words before it.")],
    right: Annotated[int, Option(help="So many words after it.")],
    by: Annotated[str, Option(help=f"{', '.join(MEASURES)}.")],
    pos: Annotated[str | None, Option(help="Only this part of speech, such as 動詞.")],
    min_count: Annotated[int, Option(help="Hide words that stand near it less often.")],
    top: Annotated[int, Option(help="Rows; 0 shows all.")],
    where: Where,
) -> None:
    """Rank the words that stand near a word, phrase or pattern."""
