"""The sentences behind the figures: a concordance to read, and sheets to code."""

import unicodedata
from dataclasses import replace
from typing import Unpack

from koousql.errors import UsageError, require_at_least
from koousql.koou.asking import Names
from koousql.koou.linking import Study, StudyQueries, gather_uses, link_uses
from koousql.koou.selection import select
from koousql.koou.sheets import NO_ENDING, tidy_ending
from koousql.output import Layout
from koousql.queries.base import Query
from koousql.result import Result

_CONCORDANCE = Layout(
    keep=("before", "trigger", "between", "response", "after"),
    hide=("sentence", "sentence_number", "sentence_id", "id", "ending"),
    before_key=["before"],
    after_key=("after", "between", "title", "document"),
)
_SHEET = Layout(
    keep=("before", "key", "after", "ending"),
    before_key=["before"],
    after_key=["after"],
    choices={"exclude": ["×"]},
)


class ExampleQueries(StudyQueries):
    def examples(
        self,
        trigger: str,
        response: str | None = None,
        *,
        ending: str | None = None,
        family: str | None = None,
        top: int = 20,
        sample: int | None = None,
        seed: int = 1,
        context: int = 0,
        **study: Unpack[Study],
    ) -> Result:
        """A concordance: the first `top` lines (0 is all), or a random `sample`.

        `response` gives the sentences behind a row of `measures`; `ending` or `family` the uses behind a
        row of `endings`. `context` adds that many sentences on each side.
        """
        if response is not None and tidy_ending(response) in (NO_ENDING, "(cutoff)"):
            response, ending = None, response
        if response is not None and (ending or family):
            raise UsageError(
                "a response belongs to `measures`, and --ending and --family to `endings`.", "Give one."
            )
        corpora = self._corpora_of(study)
        with self._query(has_links=response is None, has_corpus_column=len(corpora) > 1) as query:
            if response is None:
                link_uses(query, corpora, trigger, study)
            else:
                words = " ".join(unicodedata.normalize("NFC", response).split())
                query.params.update(response=words, has_predicates=False)
                select(query, [self._only_corpus()], study.get("where"))
                gather_uses(query, corpora, trigger, study, "study/plain_uses")
                query.params["items"] = "examples/response_uses"
            _choose(
                query,
                top if sample is None else sample,
                None if sample is None else seed,
                context,
                ending,
                family,
            )
            result = query.result("examples/concordance", _CONCORDANCE)
        if not result:
            result.notes.append("No use matches. `query endings` and `query measures` list what there is.")
        if not any(result["title"]):
            return replace(result, table=result.table.drop_columns("title"))
        return replace(result, layout=replace(_CONCORDANCE, hide=[*_CONCORDANCE.hide, "document"]))

    def uses(
        self,
        triggers: Names,
        *,
        sample: int | None = None,
        seed: int = 1,
        context: int = 0,
        **study: Unpack[Study],
    ) -> Result:
        """One row per use, all or a random `sample` per trigger, to correct and hand back as `coded`."""
        return self._sheet(triggers, sample or 0, seed, context, study, is_blank=False)

    def sample(
        self, triggers: Names, *, size: int = 1200, seed: int = 1, context: int = 0, **study: Unpack[Study]
    ) -> Result:
        """A random sample of each trigger's sentences, with the ending left blank for a judge."""
        return self._sheet(triggers, size, seed, context, study, is_blank=True)

    def _sheet(
        self, triggers: Names, size: int, seed: int, context: int, study: Study, is_blank: bool
    ) -> Result:
        if not triggers:
            raise UsageError("a sheet needs a trigger.", "Name one or more.")
        with self._query(is_blank=is_blank) as query:
            link_uses(query, self._corpora_of(study), triggers, study, for_sheet=True)
            _choose(query, size, seed, context, once_a_sentence=is_blank)
            return query.result("examples/sheet", _SHEET)


def _choose(
    query: Query,
    limit: int,
    seed: int | None,
    context: int,
    ending: str | None = None,
    family: str | None = None,
    once_a_sentence: bool = False,
) -> None:
    """Make the table `chosen`, and note what it leaves out."""
    require_at_least(0, top=limit, context=context)
    if query.params["items"] != "study/coded_uses":
        query.params.update(uses=query.params["items"], items="examples/identified")
    query.params["context"] = context
    wanted = {"ending": ending if ending == "(cut off)" else tidy_ending(ending or ""), "family": family}
    query.step("chosen", "examples/chosen", limit=limit, seed=seed, once_a_sentence=once_a_sentence, **wanted)
    for row in query.look_up("examples/totals"):
        if row["shown"] < row["total"]:
            how = "The first" if seed is None else "A random"
            query.notes.append(f"{how} {row['shown']:,} of {row['total']:,} for {row['trigger']}.")
