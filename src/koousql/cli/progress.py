"""The progress of long work, on a terminal only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from koousql.loading import Phase, Progress


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = ("{task.description}", bars.BarColumn(), bars.TaskProgressColumn(), "{task.fields[rate]}")
    with bars.Progress(
        *columns,
        bars.TimeRemainingColumn(elapsed_when_finished=True),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        speed_estimate_period=3600,
    ) as display:
        tasks: dict[Phase, bars.TaskID] = {}

        def show(phase: Phase, done: float) -> None:
            if phase not in tasks:
                tasks[phase] = display.add_task(phase.name, total=1, rate="")
            seconds = display.tasks[-1].elapsed
            rate = (
                f"{done * phase.size / seconds / 1e6:5.1f} M{phase.unit}/s"
                if done and seconds and phase.unit
                else ""
            )
            display.update(tasks[phase], completed=done, rate=rate)

        yield show
