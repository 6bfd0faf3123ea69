"""The queue by itself. Its tasks move their thread's clock by hand, so no test depends on speed."""

import asyncio
import gc
import threading
import time
import weakref
from contextlib import closing
from functools import partial
from itertools import cycle
from types import SimpleNamespace

import pytest

from app.errors import Busy
from app.work import Ticket, Work, attempt, queue
from app.work.line import Line
from solver import TooMuchWork

LANES = len(queue.LANES)


class Clock(threading.local):
    used = 0.0


CLOCK = Clock()


class Job:
    """A task that takes `seconds` of the processor, and then goes on until it is let go."""

    def __init__(self, seconds, held=False):
        self.seconds, self.held = seconds, held
        self.starts = self.running = self.steps = 0

    def __call__(self, checkpoint):
        self.starts += 1
        self.running += 1
        try:
            CLOCK.used += self.seconds
            checkpoint()
            while self.held:
                time.sleep(0.001)
                checkpoint()
                self.steps += 1
            return self
        finally:
            self.running -= 1


@pytest.fixture
def anyio_backend():
    return "asyncio"


pytestmark = pytest.mark.anyio


@pytest.fixture
async def send():
    """Call a method of a new queue with a ticket, and get what waits for its result."""
    started = []

    def send(method, *arguments, sender="someone", age=0, body_bytes=0):
        ticket = Ticket(sender, asyncio.get_running_loop().time() - age, body_bytes)
        started.append(asyncio.create_task(method(work, *arguments, ticket)))
        return started[-1]

    with closing(Work()) as work:
        yield send
        for request in started:
            request.cancel()
        await asyncio.gather(*started, return_exceptions=True)


@pytest.fixture
def hand_clock(monkeypatch):
    clocks = SimpleNamespace(thread_time=lambda: CLOCK.used, monotonic=time.monotonic)
    monkeypatch.setattr(attempt, "time", clocks)


@pytest.fixture
def start(hand_clock, send):
    """Run a task in the queue."""
    return partial(send, Work.run)


async def until(condition):
    async with asyncio.timeout(8):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.001)


async def fill(start, count):
    """Slow jobs, once each has found its place: two run, and the others wait."""
    jobs = [Job(0.5, held=True) for _ in range(count)]
    requests = [start(job) for job in jobs]
    await until(lambda: all(job.starts for job in jobs))
    while True:
        starts = sum(job.starts for job in jobs)
        for _ in range(3):  # these get through only by the lanes that the jobs must leave
            await start(Job(0.05), sender="probe")
        if starts == sum(job.starts for job in jobs) and sum(job.running for job in jobs) == 2:
            return jobs, requests


async def test_on_a_quiet_server_a_slow_task_runs_once(start):
    job = await start(Job(5))
    assert job.starts == 1


@pytest.mark.parametrize("seconds", [0.001, 0.05])
async def test_a_full_queue_refuses_slow_tasks_and_never_small_ones(start, seconds):
    jobs, requests = await fill(start, queue.MAX_SLOW_TASKS)
    with pytest.raises(Busy):
        await start(Job(0.5))
    await asyncio.gather(*(start(Job(seconds)) for _ in range(3 * queue.MAX_SLOW_TASKS)))
    assert not any(request.done() for request in requests)
    for job in jobs:
        job.held = False
    assert await asyncio.gather(*requests) == jobs


async def test_a_middling_task_does_not_wait_for_endless_ones(start):
    endless = [start(Job(5, held=True)) for _ in range(6)]
    await start(Job(0.5))
    assert not any(request.done() for request in endless)


async def test_under_overload_the_slowest_tasks_run_one_at_a_time_to_their_end(start):
    jobs = [Job(2, held=True) for _ in range(12)]
    requests = {job: start(job) for job in jobs}
    while requests:
        await until(lambda: any(job.steps for job in requests))
        (running,) = [job for job in requests if job.steps]
        starts, running.held = running.starts, False
        assert (await requests.pop(running)).starts == starts


async def test_abandoned_tasks_stop_and_leave_their_places(start):
    for _ in range(2):
        jobs, requests = await fill(start, queue.MAX_SLOW_TASKS)
        starts = [job.starts for job in jobs]
        assert all([request.cancel() for request in requests])  # noqa: C419
        await until(lambda jobs=jobs: not any(job.running for job in jobs))
        await start(Job(5))
        assert [job.starts for job in jobs] == starts


async def test_a_lane_that_is_given_to_a_task_as_it_leaves_goes_on(start, monkeypatch):
    await fill(start, 2)
    middling, small = Job(0.05, held=True), Job(0, held=True)
    start(middling)
    start(small)
    await until(lambda: middling.steps and small.steps)
    leaving, pop = start(Job(0)), Line.pop
    await asyncio.sleep(0)

    def pop_and_leave(line):
        monkeypatch.setattr(Line, "pop", pop)
        leaving.cancel()
        return pop(line)

    monkeypatch.setattr(Line, "pop", pop_and_leave)
    small.held = False
    await until(leaving.cancelled)
    await start(Job(0))


async def test_long_bodies_leave_the_shortest_lane_free(start):
    stuck = threading.Event()  # as in reading a board, where there is no checkpoint
    for _ in range(LANES):
        start(lambda _: stuck.wait(20), body_bytes=1 << 20)
    try:
        await start(Job(0))
    finally:
        stuck.set()


@pytest.fixture
def parse(send):
    """Ask for a turn to parse a body. 100 kB take the queue a fiftieth of a second."""
    return partial(send, Work.turn_to_parse, body_bytes=100_000)


async def test_large_bodies_are_parsed_apart_and_wait_only_until_their_deadline(parse):
    await parse(body_bytes=1 << 30)
    with pytest.raises(TooMuchWork):
        await parse(age=queue.DEADLINE_SECONDS - 0.05)


async def test_abandoned_bodies_make_nobody_wait(parse):
    parse()
    abandoned = [parse(body_bytes=1 << 30) for _ in range(3)]
    await asyncio.sleep(0)
    assert all([request.cancel() for request in abandoned])  # noqa: C419
    await asyncio.gather(parse(), parse())


async def test_a_body_does_not_wait_behind_the_flood_of_another_sender(parse):
    flood = [parse(sender="flood") for _ in range(200)]
    await parse()
    assert sum(request.done() for request in flood) < 10


async def test_the_deadline_stops_tasks_that_run_and_that_wait(start):
    jobs = [Job(5, held=True) for _ in range(LANES + 2)]
    for request in [start(job, age=queue.DEADLINE_SECONDS - 0.1) for job in jobs]:
        with pytest.raises(TooMuchWork):
            await request
    await until(lambda: not any(job.running for job in jobs))


async def test_no_task_starts_after_its_deadline(start):
    with pytest.raises(TooMuchWork):
        await start(late := Job(0), age=queue.DEADLINE_SECONDS)
    await start(Job(0))
    assert not late.starts


def set_patience(monkeypatch, seconds):
    monkeypatch.setattr(queue, "LANES", [lane._replace(patience=seconds) for lane in queue.LANES])


async def test_slow_tasks_stand_still_for_small_ones(start, monkeypatch):
    set_patience(monkeypatch, 60)
    start(slow := Job(5, held=True))
    await until(lambda: slow.steps)
    start(small := Job(0, held=True))
    await until(lambda: small.steps)
    slow_steps, small_steps = slow.steps, small.steps
    await until(lambda: small.steps > small_steps + 20)
    assert slow.steps <= slow_steps + 1
    small.held = False
    await until(lambda: slow.steps > slow_steps + 1)


async def test_small_tasks_cannot_hold_up_a_slow_one_for_ever(start, monkeypatch):
    set_patience(monkeypatch, 0.02)
    start(small := Job(0, held=True))
    await until(lambda: small.steps)
    await start(Job(0.5))
    assert small.running


async def test_an_error_does_not_keep_what_its_task_held(start):
    kept = []

    def search(_):
        arrays = Job(0)
        kept.append(weakref.ref(arrays))
        raise TooMuchWork("no")

    gc.disable()
    try:
        with pytest.raises(TooMuchWork, match="no"):
            await start(search)
        assert kept[0]() is None
    finally:
        gc.enable()


def test_senders_take_turns_and_so_do_the_newest_and_the_oldest_of_each():
    line = Line()
    for when, name in enumerate(["a0", "a1", "a2", "a3", "a4", "b0", "c0", "b1"]):
        line.join(Ticket(name[0], when), name)
    line.leave(Ticket("c", 6), "c0")
    assert [line.pop() for _ in range(len(line))] == ["a4", "b1", "a0", "b0", "a3", "a1", "a2"]
    assert not line


@pytest.mark.parametrize("size", [11, 99])
@pytest.mark.parametrize(("place", "turns"), [(0, 0), (13, 1), (26, 2), (20, 3)])
def test_a_task_does_not_wait_behind_a_flood_that_it_came_in_the_middle_of(place, turns, size):
    line = Line()
    for _ in range(2 + turns):
        line.join(Ticket("one address", 0, 39), "earlier")
    for _ in range(turns):
        line.pop()
    for when in range(40):
        line.join(Ticket("one address", when, size if when == place else 39 + when % 2), when)
    assert place in [line.pop() for _ in range(2)]


@pytest.mark.parametrize("sizes", [[39], [39, 39, 39, 11], range(40)])
def test_the_oldest_has_every_other_turn_however_many_come_after(sizes):
    line, served = Line(), []
    for when, size in zip(range(24), cycle(sizes)):
        line.join(Ticket("one address", when, size), when)
        if when >= 8:
            served.append(line.pop())
    assert set(range(8)) <= set(served)


def test_a_new_sender_goes_before_one_that_has_had_a_turn():
    line = Line()
    for when in range(3):
        line.join(Ticket("flood", when), "flood")
    line.pop()
    line.join(Ticket("new", 3), "new")
    assert line.pop() == "new"
