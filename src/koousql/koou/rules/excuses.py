"""check.csv: what `check` lets pass, and how it words what a trigger calls for."""

from koousql.database import Query
from koousql.db.relations import Relation, relation, rows
from koousql.koou import rules
from koousql.model import PathLike

LANGUAGES = ("en", "ja")
_PLACES = ("before", "trigger", "after", "rest", "clause", "predicate", "next", "family")


def read_excuses(query: Query, folder: PathLike | None, language: str) -> tuple[Relation, Relation]:
    """The excuses, and the wordings in one language."""
    source = rules.require("check.csv", folder)
    excuses = []
    wordings: dict[str, str] = {}
    for line, rule in rules.read(source, ["triggers", "looks_at", "pattern"], []):
        if not (rule["triggers"] and rule["pattern"]):
            raise source.error(
                line, "the triggers or the pattern are blank.", "Fill them in; * is every trigger."
            )
        if rule["looks_at"] in _PLACES:
            excuses.append({**rule, "line": line, "triggers": rule["triggers"].split()})
        elif rule["looks_at"] == language:
            wordings |= dict.fromkeys(rule["triggers"].split(), rule["pattern"])
        elif rule["looks_at"] not in LANGUAGES:
            raise source.error(
                line, f'looks_at is "{rule["looks_at"]}".', f"Use one of: {', '.join(_PLACES + LANGUAGES)}."
            )
    table = rows("excuses", excuses, line="integer", triggers="text[]", looks_at="text", pattern="text")
    if not rules.is_shipped(source):
        for line in query.values(relation("koou/check/faulty_patterns", excuses=table)):
            raise source.error(line, "the pattern is no regular expression.", "Look for an unclosed ( or [.")
    records = [{"family": family, "wording": wording} for family, wording in wordings.items()]
    return table, rows("wordings", records, family="text", wording="text")
