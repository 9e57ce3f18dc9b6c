"""The errors that koousql raises on purpose. Each says what is wrong and what to do."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches


class KoousqlError(Exception):
    """A failure that the user can mend. The message's last line is the remedy."""

    exit_status = 1

    def __init__(self, problem: str, remedy: str = "") -> None:
        super().__init__(f"{problem}\n{remedy}" if remedy else problem)


class InputError(KoousqlError):
    """A file or value cannot be read as it is."""

    @classmethod
    def at(cls, file: object, line: int | None, problem: str, remedy: str = "") -> InputError:
        return cls(f"{file}, line {line}: {problem}" if line else f"{file}: {problem}", remedy)


class DatabaseError(KoousqlError):
    """The database is missing, locked or foreign, or a statement failed."""


class UsageError(KoousqlError):
    """The options contradict each other or name something that does not exist."""

    exit_status = 2


def unknown_choice(kind: str, name: str, choices: Iterable[str]) -> UsageError:
    known = list(choices)
    near = "".join(f'Did you mean "{match}"? ' for match in get_close_matches(name, known, n=1))
    return UsageError(f'there is no {kind} "{name}".', f"{near}Choose from: {', '.join(known)}.")


def refuse_unused(query: Callable[..., object], when: str, **options: object) -> None:
    """Refuses any of these options of the query that is not at its default."""
    for name, value in options.items():
        if value != (query.__kwdefaults__ or {}).get(name):
            raise UsageError(f"--{name.replace('_', '-')} has no effect {when}.", "Leave it out.")


def require_at_least(least: int, **numbers: int) -> None:
    for name, number in numbers.items():
        if number < least:
            raise UsageError(f"--{name.replace('_', '-')} must be {least} or more, not {number}.")


def require_between(least: int, most: int, **numbers: int) -> None:
    require_at_least(least, **numbers)
    for name, number in numbers.items():
        if number > most:
            raise UsageError(f"--{name} must be {most:,} or less, not {number:,}.")
