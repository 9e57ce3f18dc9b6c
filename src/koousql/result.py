"""The table that every query returns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from koousql import output
from koousql.errors import unknown_choice
from koousql.model import PathLike

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass(repr=False)
class Result:
    """Rows held in Arrow. They stay valid after the corpus is closed."""

    table: pa.Table
    statements: Sequence[str] = ()
    notes: list[str] = field(default_factory=list)
    layout: output.Layout = field(default_factory=output.Layout)

    @property
    def columns(self) -> list[str]:
        return list(self.table.column_names)

    @property
    def sql(self) -> str:
        """The statements that made this table, ready to run on the same database."""
        return "\n\n".join(f"{each};" for each in self.statements)

    def select(self, *columns: str) -> Result:
        """Only these columns, in this order."""
        if unknown := [name for name in columns if name not in self.columns]:
            raise unknown_choice("column", unknown[0], self.columns)
        layout = replace(self.layout, hide=(), bar=None, figure=None)
        places = [place for name in columns for place in self.table.schema.get_all_field_indices(name)]
        return replace(self, table=self.table.select(places), layout=layout)

    def to_arrow(self) -> pa.Table:
        return self.table

    def to_pandas(self) -> Any:
        return self.table.to_pandas()

    def to_polars(self) -> Any:
        import polars

        return polars.from_arrow(self.table)

    def to_dicts(self) -> list[dict[str, Any]]:
        return list(self.table.to_pylist())

    def save(self, path: PathLike, format: str | None = None, *, language: str = "en") -> None:
        """Write in `format`, or in the one that the file's extension names. `language` is a figure's: en or ja."""
        output.save(self.table, path, format, self.layout, self.notes, language)

    def __getitem__(self, column: str) -> list[Any]:
        return list(self.table[column].to_pylist())

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for batch in self.table.to_batches(10_000):
            yield from batch.to_pylist()

    def __len__(self) -> int:
        return len(self.table)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.table.__arrow_c_stream__(requested_schema)

    def __repr__(self) -> str:
        return output.preview(self.table, "table", self.layout, self.notes)

    def _repr_html_(self) -> str:
        return output.preview(self.table, "html", self.layout, self.notes)
