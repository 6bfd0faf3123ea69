"""Taking turns, and reporting."""

import time
from statistics import median

missed = []  # the rows that have missed their targets


def in_turns(*measurements, rounds=5):
    """Run each in turn, several times, so that a noisy moment hits all alike."""
    results = [[measure() for measure in measurements] for _ in range(rounds)]
    return list(zip(*results, strict=True))


def median_ratio(these, those):
    return median(this / that for this, that in zip(these, those, strict=True))


def seconds_each(work, items):
    start = time.perf_counter()
    for item in items:
        work(item)
    return (time.perf_counter() - start) / len(items)


def report(name, value, detail, *, at_least=None, at_most=None):
    verdict = "no target"
    if at_least is not None:
        verdict = _verdict(name, value >= at_least, f"at least {at_least:g}")
    if at_most is not None:
        verdict = _verdict(name, value <= at_most, f"at most {at_most:g}")
    print(f"  {name:<52}{value:>9.2f}  {verdict:<24}{detail}", flush=True)


def _verdict(name, met, target):
    if not met:
        missed.append(name.strip())
    return f"{'met' if met else 'MISSED'}: {target}"
