"""Which of a file's columns or fields holds the labels: the one named, the only one, or the customary one."""

import re
from collections.abc import Sequence

from koousql.errors import InputError
from koousql.files.options import PredictionOptions
from koousql.files.source import Source

_PREDICTED = re.compile(
    r"(?i)(?:.*[ _-])?(?:pred(?:s|icted|ictions?)?|outputs?|hyp(?:othesis)?|guess(?:es)?|system|予測)(?:[ _-].*)?"
)
_GOLD = re.compile(r"(?i)(?:.*[ _-])?(?:gold|true|truth|ref(?:erences?)?|正解)(?:[ _-].*)?")


class SeveralChoices(InputError):
    """`choices` are values of `tag_column`, between which the gold may yet decide."""

    choices: Sequence[int | str] = ()


def is_predicted(name: str) -> bool:
    return bool(_PREDICTED.fullmatch(name))


def by_name(source: Source, names: Sequence[str]) -> list[str]:
    """Those that their names make the likeliest for this side, gold or predicted."""
    predicted, gold = [*filter(is_predicted, names)], [*filter(_GOLD.fullmatch, names)]
    ours, theirs = (predicted, gold) if source.options.is_prediction else (gold, predicted)
    return ours or [name for name in names if name not in theirs] or list(names)


def option_for(source: Source) -> str:
    return "--prediction-column" if source.options.is_prediction else "--tag-column"


def refuse_passed_over(source: Source, read: str, others: Sequence[str]) -> None:
    """A system that found nothing, or wrote it in an unknown shape, must not be scored by the gold beside it."""
    if others and isinstance(source.options, PredictionOptions) and source.options.gave_the_gold:
        raise source.error(
            None,
            f"{read} repeats the gold, and no labels were found in {', '.join(others)}.",
            "Name the system's output with --prediction-column.",
        )


def several(source: Source, line: int | None, what: str, shown: dict[int | str, str]) -> InputError:
    error = SeveralChoices.at(
        source.shown,
        line,
        f"several {what} hold labels: {'; '.join(shown.values())}.",
        f"Choose one with {option_for(source)}.",
    )
    assert isinstance(error, SeveralChoices)
    error.choices = list(shown)
    return error
