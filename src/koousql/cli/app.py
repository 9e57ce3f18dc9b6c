"""The Typer applications, and commands that share groups of options."""

import dataclasses
import functools
import inspect
import os
import sys
from collections.abc import Callable
from typing import Annotated, Any, TextIO

import typer

from koousql.cli import help
from koousql.output import printable
from koousql.version import VERSION

Command = Callable[..., None]

_STYLE: dict[str, Any] = {
    "cls": help.Group,
    "no_args_is_help": True,
    "rich_markup_mode": None,
    "pretty_exceptions_enable": False,
    "context_settings": {"help_option_names": ["-h", "--help"]},
}
app = typer.Typer(**_STYLE)
query = typer.Typer(**_STYLE, help="Ask a corpus a question; `koousql query -h` lists them.")
app.add_typer(query, name="query", rich_help_panel=help.MODULES["report"])


def tell(message: object) -> None:
    """Notes and errors go to standard error. They may quote a corpus."""
    sys.stdout.flush()
    try:
        print(printable(str(message)), file=sys.stderr, flush=True)
    except OSError:  # work that is done has not failed because nobody is listening
        give_up(sys.stderr)


def give_up(stream: TextIO) -> None:
    """Or Python flushes a broken stream again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def command(group: typer.Typer, like: Callable[..., Any] | None = None) -> Callable[[Command], Command]:
    """Register a command. A parameter whose type is a dataclass stands for that class's options.

    One with no default takes the default of the API function `like`. A command may declare one of
    such a class's options again, with its own help; both then get the value.
    """
    api = inspect.signature(like).parameters if like else {}

    def register(function: Command) -> Command:
        groups: dict[str, Any] = {}
        flat: list[inspect.Parameter] = []
        own = inspect.signature(function).parameters
        for name, each in own.items():
            if dataclasses.is_dataclass(each.annotation):
                groups[name] = each.annotation
                flat += (
                    shared
                    for shared in inspect.signature(groups[name]).parameters.values()
                    if shared.name not in own
                )
            else:
                flat.append(
                    each.replace(default=api[name].default)
                    if name in api and each.default is each.empty
                    else each
                )

        @functools.wraps(function)
        def with_groups(**values: Any) -> None:
            for name, options in groups.items():
                values[name] = options(
                    **{each.name: values[each.name] for each in dataclasses.fields(options)}
                )
            function(**{name: values[name] for name in own})

        keywords = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in flat]
        with_groups.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
        with_groups.__annotations__ = {each.name: each.annotation for each in flat}
        heading = help.MODULES[function.__module__.rpartition(".")[2]]
        return group.command(cls=help.Command, rich_help_panel=heading)(with_groups)

    return register


def keep_only_called(arguments: list[str]) -> None:
    """Typer builds every option of every command before it runs one, which takes longer than a query."""
    group, name = (query, arguments[1:2]) if arguments[:1] == ["query"] else (app, arguments[:1])
    if called := [
        each for each in group.registered_commands if each.callback and [each.callback.__name__] == name
    ]:
        app.registered_commands = query.registered_commands = []
        group.registered_commands = called


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        print(f"koousql {VERSION}")
        raise typer.Exit


@app.callback()
def _koousql(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Which endings does an adverb call for? How hard is a named-entity corpus?"""
