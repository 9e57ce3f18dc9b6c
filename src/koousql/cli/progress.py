"""A load's progress, on a terminal only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from koousql.loading import Progress


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (*bars.Progress.get_default_columns(), bars.TimeElapsedColumn())
    with bars.Progress(
        *columns, console=Console(stderr=True), transient=True, refresh_per_second=4
    ) as display:
        tasks: dict[str, bars.TaskID] = {}

        def show(phase: str, done: float) -> None:
            if phase not in tasks:
                tasks[phase] = display.add_task(phase, total=1)
            display.update(tasks[phase], completed=done)

        yield show
