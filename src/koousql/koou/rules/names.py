"""What the families are called in Japanese."""

from koousql.koou import rules
from koousql.model import PathLike

_OUTSIDE_FAMILIES = {"(no predicate)": "（述語なし）", "(cut off)": "（文脈切れ）", "(rest)": "（その他）"}


def japanese_names(folder: PathLike | None) -> dict[str, str]:
    rows = rules.read(rules.require("families.csv", folder), ["family"], ["japanese"])
    return _OUTSIDE_FAMILIES | {cells["family"]: cells["japanese"] for _, cells in rows if cells["japanese"]}
