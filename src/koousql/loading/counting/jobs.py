"""The counting steps in order, each cut into jobs that run side by side."""

import math
from functools import partial
from typing import Any

from koousql.loading.counting import steps
from koousql.loading.counting.stage import Share, Stage
from koousql.loading.machines import Machines
from koousql.loading.options import Phase, Progress

_WORDS_PER_SHARE = 12_000_000
_WORDS_PER_PART = 3_000_000
_FEWEST_WORDS_PER_JOB = 150_000
# Every share writes to every part, so more would only make crumbs.
_MOST_PARTS = 256


def count(
    machines: Machines, stage: Stage, settings: dict[str, Any], progress: Progress, has_pairs: bool = True
) -> int:
    """Returns how many sentences were dropped as repeats."""
    share_count = _job_count(stage.words, _WORDS_PER_SHARE, machines.cores)
    shares = [Share(number, share_count) for number in range(share_count)]

    report = partial(progress, Phase("Finding triggers", stage.words, " words"))
    report(0)
    # Search hits have no background, so no pairs are counted in them.
    word_rules = [rule for rule in settings["words"] if not settings["hits"] or rule["role"] != "response"]
    machines.run(steps.number_words, stage, [(word_rules,)], lambda done: report(0.2 * done))
    (repeats,) = machines.run(steps.find_repeats, stage, [(settings["dedupe"],)], lambda done: None)
    searches = [(share, settings["phrases"], settings["hits"]) for share in shares]
    machines.run(steps.find_uses, stage, searches, lambda done: report(0.2 + 0.7 * done))
    machines.run(steps.name_triggers, stage, [()], lambda done: report(0.9 + 0.1 * done))

    if has_pairs:
        _count_pairs(machines, stage, shares, progress)
    return repeats


def _count_pairs(machines: Machines, stage: Stage, shares: list[Share], progress: Progress) -> None:
    report = partial(progress, Phase("Counting pairs", stage.words, " words"))
    report(0)
    parts = min(_job_count(stage.words, _WORDS_PER_PART, machines.cores), max(_MOST_PARTS, machines.cores))
    cuts = [(share, parts) for share in shares]
    written = machines.run(steps.cut_windows, stage, cuts, lambda done: report(0.4 * done))
    sizes = [sum(each) for each in zip(*written, strict=True)]
    # The largest first, so that the last to finish are short.
    counts = [(part, parts, sizes[part]) for part in sorted(range(parts), key=lambda part: -sizes[part])]
    machines.run(steps.count_pairs, stage, counts, lambda done: report(0.4 + 0.6 * done))
    for path in stage.window_files():
        path.unlink()


def _job_count(words: int, words_per_job: int, cores: int) -> int:
    """Whole rounds of jobs, so that no core is idle in the last."""
    rounds = math.ceil(words / words_per_job / cores)
    return max(1, min(rounds * cores, words // _FEWEST_WORDS_PER_JOB))
