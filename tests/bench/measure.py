"""Taking turns, and reporting."""

import multiprocessing
import resource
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


def in_new_processes(work, items):
    """Each in its own process, forked from one that has imported the solver but not used it."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["sluk_lyset"])
    with context.Pool(1, maxtasksperchild=1) as pool:
        return pool.map(work, items, chunksize=1)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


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
