"""The counting steps in order, each cut into jobs that run side by side."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any

from koousql.loading.counting import steps
from koousql.loading.counting.stage import Share, Stage
from koousql.loading.machines import Machines, Report

_WORDS_PER_SHARE = 12_000_000
_WORDS_PER_PART = 3_000_000
_FEWEST_WORDS_PER_JOB = 150_000
# Every share writes to every part, so more would only make crumbs.
_MOST_PARTS = 256


def find_triggers(machines: Machines, stage: Stage, settings: dict[str, Any], report: Report) -> int:
    """Returns how many sentences were dropped as repeats."""
    report(0)
    # Search hits have no background, so no pairs are counted in them.
    word_rules = [rule for rule in settings["words"] if not settings["hits"] or rule["role"] != "response"]
    machines.run(steps.number_words, stage, [(word_rules,)], lambda done: report(0.2 * done))
    (repeats,) = machines.run(steps.find_repeats, stage, [(settings["dedupe"],)], lambda done: None)
    searches = [(share, settings["phrases"], settings["hits"]) for share in _shares(machines, stage)]
    machines.run(steps.find_uses, stage, searches, lambda done: report(0.2 + 0.7 * done))
    machines.run(steps.name_triggers, stage, [()], lambda done: report(0.9 + 0.1 * done))
    return repeats


def count_pairs(machines: Machines, stage: Stage, report: Report) -> None:
    report(0)
    parts = min(_job_count(stage.words, _WORDS_PER_PART, machines.cores), max(_MOST_PARTS, machines.cores))
    cuts = [(share, parts) for share in _shares(machines, stage)]
    written = machines.run(steps.cut_windows, stage, cuts, lambda done: report(0.4 * done))
    sizes = [sum(each) for each in zip(*written, strict=True)]
    # The largest first, so that the last to finish are short.
    counts = [(part, parts, sizes[part]) for part in sorted(range(parts), key=lambda part: -sizes[part])]
    machines.run(steps.count_pairs, stage, counts, lambda done: report(0.4 + 0.6 * done))
    for path in stage.window_files():
        path.unlink()


@contextmanager
def in_background(count: Callable[[Report], None], report: Report) -> Iterator[Callable[[], None]]:
    """Yields a wait for the count, during which this thread reports on it. Leaving stops the count."""
    done, is_left = 0.0, False

    def note(fraction: float) -> None:
        nonlocal done
        done = fraction
        if is_left:
            raise CancelledError

    def wait_for_count() -> None:
        while wait([counted], 0.1).not_done:
            report(done)
        counted.result()

    report(0)
    with ThreadPoolExecutor(1) as thread:
        try:
            counted = thread.submit(count, note)
            yield wait_for_count
        finally:
            is_left = True


def _shares(machines: Machines, stage: Stage) -> list[Share]:
    count = _job_count(stage.words, _WORDS_PER_SHARE, machines.cores)
    return [Share(number, count) for number in range(count)]


def _job_count(words: int, words_per_job: int, cores: int) -> int:
    """Whole rounds of jobs, so that no core is idle in the last."""
    rounds = math.ceil(words / words_per_job / cores)
    return max(1, min(rounds * cores, words // _FEWEST_WORDS_PER_JOB))
