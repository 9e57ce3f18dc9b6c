"""The views that a database offers to any DuckDB client. Each file's opening comment documents it."""

from itertools import takewhile

from koousql.store import Connection
from koousql.templates import literal, statement

# Each may read those before it.
VIEWS = ("corpora", "documents", "sentences", "tokens", "triggers", "pairs")


def render(connection: Connection) -> None:
    for name in VIEWS:
        sql = statement(f"views/{name}").standalone()
        header = takewhile(lambda line: line.startswith("-- "), sql.splitlines())
        connection.run(f"create or replace view {name} as\n{sql}")
        connection.run(f"comment on view {name} is {literal(' '.join(line[3:] for line in header))}")
