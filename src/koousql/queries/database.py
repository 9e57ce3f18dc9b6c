"""Questions about the database itself."""

from koousql.errors import UsageError
from koousql.queries.base import Queries
from koousql.result import Result
from koousql.templates import literal, verbatim


class DatabaseQueries(Queries):
    def info(self) -> Result:
        """The size, dictionary and settings of each corpus."""
        with self._query(corpus_ids=[record.corpus_id for record in self._chosen_or_all()]) as query:
            return query.result("corpus/info")

    def sql(self, query: str) -> Result:
        """Run SQL on the read-only database. With one corpus chosen, the views show only that one."""
        if not query.strip():
            raise UsageError("the SQL is empty.", 'Try: koousql sql "from triggers limit 5"')
        chosen = self._only_corpus().corpus if self._chosen else None
        self._connection.run(f"set variable corpus = {literal(chosen)}")
        return Result(self._connection.table(query), [verbatim(query)])
