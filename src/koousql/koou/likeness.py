"""Which triggers or groups behave alike: clusters and correspondence analysis of their families."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from koousql.database import Database, Query
from koousql.db.relations import Relation, relation, rows
from koousql.errors import UsageError, require_at_least
from koousql.koou.profiles import family_counts
from koousql.koou.rules.names import japanese_names
from koousql.koou.study import Study, corpora_of, studied
from koousql.koou.triggers import Names, note_merged_forms
from koousql.output import Layout
from koousql.result import Result

if TYPE_CHECKING:
    import numpy as np

_MOST_ROWS = 2000  # distances take memory by the square
_NO_INERTIA = 1e-12
_POINT_FIGURES = ("dim1", "dim2", "quality", "contribution", "dim1_inertia", "dim2_inertia", "total_inertia")


@dataclass(frozen=True)
class Table:
    """Triggers or groups by families."""

    cells: Relation
    groups: tuple[str, ...]
    is_pooled: bool
    families: list[str]
    counts: np.ndarray[Any, Any]

    def shown(self, template: str, **figures: Relation) -> Relation:
        return relation(template, cells=self.cells, groups=self.groups, is_pooled=self.is_pooled, **figures)


def clusters(
    database: Database,
    triggers: Names = None,
    *,
    clusters: int | None = None,
    min_uses: int = 20,
    top: int = 60,
    **study: Unpack[Study],
) -> Result:
    """Ward's clusters of triggers or groups, by the Hellinger distance between their shares of families.

    `clusters` is how many to cut the tree into: by default the square root of the number of rows.
    """
    if clusters is not None:
        require_at_least(1, clusters=clusters)
    with database.query() as query:
        table = _table_of_study(query, database, triggers, study, min_uses, top)
        layout = Layout(bar="share", figure="dendrogram", japanese=japanese_names(study.get("rules")))
        return query.result(clustered(table, clusters), layout)


def correspondence(
    database: Database, triggers: Names = None, *, min_uses: int = 20, top: int = 60, **study: Unpack[Study]
) -> Result:
    """Triggers or groups, and their families, in the first two principal coordinates."""
    with database.query() as query:
        table = _table_of_study(query, database, triggers, study, min_uses, top)
        layout = Layout(hide=_POINT_FIGURES[4:], figure="biplot", japanese=japanese_names(study.get("rules")))
        result = query.result(_mapped(table), layout)
    first, second, total = (result[name][0] for name in _POINT_FIGURES[4:])
    result.notes.append(
        f"Total inertia {total:.4f}, of which dim1 shows {first / total:.1%} and dim2 {second / total:.1%}."
    )
    if first + second < total / 2:
        result.notes.append(
            "Two axes show under half of it. Name triggers that share families, or use clusters."
        )
    return result


def _table_of_study(
    query: Query, database: Database, triggers: Names, study: Study, min_uses: int, top: int
) -> Table:
    require_at_least(0, top=top, min_uses=min_uses)
    uses = studied(query, corpora_of(database, study), triggers, study, spells=False)
    if triggers:
        note_merged_forms(query, uses.found)
    is_named = bool(triggers or study.get("coded"))
    table = table_of(
        query, family_counts(uses.selected()), tuple(uses.subcorpus.groups), is_named, min_uses, top
    )
    if table is None:
        raise UsageError(
            f"fewer than two triggers or groups have {min_uses} uses{'' if is_named else ' and take endings'}.",
            "Name more triggers, add a --group-by, or lower --min-uses.",
        )
    return table


def table_of(
    query: Query, counts: Relation, groups: tuple[str, ...], is_named: bool, min_uses: int, top: int
) -> Table | None:
    """None if it has under two rows. Unless the triggers are named, a group's triggers count as one."""
    import numpy as np

    is_pooled = bool(groups) and not is_named
    counts = counts.kept()
    cells = relation(
        "koou/likeness/cells",
        family_counts=counts,
        is_pooled=is_pooled,
        min_uses=min_uses,
        top=top,
        picks=not (is_named or groups),
    ).kept()
    records = query.records(cells)
    if not records or (size := records[-1]["item"] + 1) < 2:
        return None
    if size > _MOST_ROWS:
        raise UsageError(f"the table has {size:,} rows, and {_MOST_ROWS:,} is the most.", "Lower --top.")
    if size < records[0]["candidates"]:
        query.notes.append(f"These are {size} of {records[0]['candidates']:,} rows (--top).")
    if is_named:
        present = {row["trigger"] for row in records}
        if rare := sorted({row["trigger"] for row in query.records(counts)} - present):
            query.notes.append(f"Left out by --min-uses or --top: {', '.join(rare)}.")
    families = sorted({row["family"] for row in records})
    matrix = np.zeros((size, len(families)))
    for row in records:
        matrix[row["item"], families.index(row["family"])] = row["uses"]
    return Table(cells, groups, is_pooled, families, matrix)


def clustered(table: Table, count: int | None = None) -> Relation:
    import numpy as np
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import squareform

    roots = np.sqrt(table.counts / table.counts.sum(axis=1, keepdims=True) / 2)
    tree = hierarchy.linkage(roots, "ward", optimal_ordering=True)
    order = hierarchy.leaves_list(tree).tolist()
    heights = squareform(hierarchy.cophenet(tree))
    found = hierarchy.fcluster(tree, count or max(2, round(math.sqrt(len(order)))), "maxclust")
    numbers = list(dict.fromkeys(found[order]))
    leaves = [
        {
            "item": item,
            "leaf": leaf,
            "cluster": numbers.index(found[item]) + 1,
            "joins_at": float(heights[item, order[leaf - 1]]) if leaf else None,
        }
        for leaf, item in enumerate(order)
    ]
    types = {"item": "integer", "leaf": "integer", "cluster": "integer", "joins_at": "double"}
    return table.shown("koou/likeness/clusters", leaves=rows("leaves", leaves, **types))


def _mapped(table: Table) -> Relation:
    import numpy as np

    shares = table.counts / table.counts.sum()
    expected = np.outer(shares.sum(axis=1), shares.sum(axis=0))
    left, singular, right = np.linalg.svd((shares - expected) / np.sqrt(expected), full_matrices=False)
    singular[singular**2 < _NO_INERTIA] = 0
    if not (inertia := singular**2).any():
        raise UsageError("all rows have the same shares, so there is nothing to map.", "Name other triggers.")
    # An axis has no direction of its own. This one is the same on every machine.
    signs = np.sign(left[np.abs(left).round(9).argmax(axis=0), range(len(singular))])
    points = []
    for key, names, vectors, uses in (
        ("item", range(len(left)), left, table.counts.sum(axis=1)),
        ("family", table.families, right.T, table.counts.sum(axis=0)),
    ):
        masses = uses / uses.sum()
        coordinates = vectors * signs * singular / np.sqrt(masses)[:, None] + 0
        for name, count, mass, point in zip(names, uses, masses, coordinates, strict=True):
            whole, shown = point @ point, point[:2] @ point[:2]
            quality = shown / whole if whole > _NO_INERTIA else 1
            figures = (*point[:2], quality, mass * whole / inertia.sum(), *inertia[:2], inertia.sum())
            points.append({key: name, "uses": int(count), **dict(zip(_POINT_FIGURES, figures, strict=True))})
    types = {"item": "integer", "family": "text", "uses": "bigint", **dict.fromkeys(_POINT_FIGURES, "double")}
    return table.shown("koou/likeness/correspondence", points=rows("points", points, **types))
