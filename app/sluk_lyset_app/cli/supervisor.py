"""Keep several worker processes serving, and replace any that dies or hangs.

Workers report to the supervisor, which never waits for one of them. So no worker, in whatever
state, can keep it from replacing the others or from obeying a signal.
"""

import logging
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import get_context, resource_tracker
from multiprocessing.connection import Connection, wait
from typing import NamedTuple

from ..errors import CannotStart

log = logging.getLogger(__name__)

_SILENCE_SECONDS = 120  # a start on a slow machine fits in this
_LOOK_SECONDS = 0.1
# Starting takes a core for a while, so a worker that never got ready is replaced after a pause.
_FIRST_PAUSE_SECONDS = 1
_LONGEST_PAUSE_SECONDS = 8

# A worker calls this every second or so while it serves. It says whether to go on.
Heartbeat = Callable[[], bool]


class _Vacancy(NamedTuple):
    since: float
    pause: float


class Supervisor:
    def __init__(self, work: Callable[[Heartbeat], None], count: int) -> None:
        self._work, self._count = work, count
        self._stopping = False
        for stop in signal.SIGINT, signal.SIGTERM:
            signal.signal(stop, self._ask_to_stop)
        self._workers = [_Worker(work) for _ in range(count)]
        self._vacancies: list[_Vacancy] = []
        signal.signal(signal.SIGHUP, self._ask_to_renew)

    def run(self, on_ready: Callable[[], None]) -> None:
        """Return on SIGINT or SIGTERM. Raises CannotStart if workers cannot be made to serve."""
        while not self._all_ready():
            ended = self._listen()
            if self._stopping:
                return
            if ended:
                raise CannotStart(f"a worker did not start: {ended[0].fate}")
        on_ready()
        while True:
            ended = self._listen()
            if self._stopping:
                return
            for worker in ended:
                self._vacate(worker)
            self._fill_vacancies()
            self._renew()

    def stop(self, seconds: float) -> None:
        """Let the workers finish their requests, and kill those that take longer than this."""
        deadline = time.monotonic() + seconds
        for worker in self._workers:
            worker.process.terminate()
        for worker in self._workers:
            worker.process.join(max(0, deadline - time.monotonic()))
            worker.process.kill()

    def _listen(self) -> list["_Worker"]:
        """Take in the heartbeats of a short while, and give the workers that have ended."""
        wait([worker.beats for worker in self._workers], _LOOK_SECONDS)
        return [worker for worker in self._workers if not worker.check()]

    def _all_ready(self) -> bool:
        return not self._vacancies and all(worker.ready for worker in self._workers)

    def _vacate(self, worker: "_Worker") -> None:
        self._workers.remove(worker)
        if worker.retired:
            return
        if worker.failed_to_start and not any(other.ready for other in self._workers):
            raise CannotStart(f"no worker is serving, and a new one did not start: {worker.fate}")
        pause = worker.next_pause
        if pause:
            log.warning("Replacing worker %s in %s s: %s", worker.process.pid, pause, worker.fate)
        else:
            log.warning("Replacing worker %s: %s", worker.process.pid, worker.fate)
        self._vacancies.append(_Vacancy(time.monotonic(), pause))

    def _fill_vacancies(self) -> None:
        for vacancy in list(self._vacancies):
            if time.monotonic() >= vacancy.since + vacancy.pause:
                self._vacancies.remove(vacancy)
                self._workers.append(_Worker(self._work, vacancy.pause))

    def _renew(self) -> None:
        """After SIGHUP, add one worker at a time, and retire the oldest once the new one serves."""
        if not self._all_ready():
            return
        if len(self._workers) > self._count:
            self._workers[0].retired = True
            self._workers[0].process.terminate()
        elif any(worker.outdated for worker in self._workers):
            self._workers.append(_Worker(self._work))

    def _ask_to_stop(self, *_: object) -> None:
        self._stopping = True

    def _ask_to_renew(self, *_: object) -> None:
        for worker in self._workers:
            worker.outdated = True


class _Worker:
    def __init__(self, work: Callable[[Heartbeat], None], after_pause: float = 0) -> None:
        context = get_context("spawn")
        self.beats, theirs = context.Pipe(duplex=False)
        with theirs:  # once only the worker has this end, its death closes the pipe
            self.process = context.Process(target=work, args=[partial(_beat, theirs)])
            with _ctrl_c_blocked():
                self.process.start()
        self.ready = self.outdated = self.retired = False
        self._heard_at = time.monotonic()
        self._after_pause = after_pause

    def check(self) -> bool:
        """Whether it lives. One that has been silent for too long is killed."""
        with suppress(EOFError, BrokenPipeError):
            while self.beats.poll():
                self.beats.recv_bytes()
                self.ready, self._heard_at = True, time.monotonic()
        if time.monotonic() > self._heard_at + _SILENCE_SECONDS:
            self.process.kill()
        return self.process.is_alive()

    @property
    def failed_to_start(self) -> bool:
        """Whether it gave up by itself, as the next one would."""
        return not self.ready and (self.process.exitcode or 0) > 0

    @property
    def next_pause(self) -> float:
        """How long its replacement waits: twice as long for each in a row that never got ready."""
        if self.ready:
            return 0
        return min(2 * self._after_pause or _FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS)

    @property
    def fate(self) -> str:
        code = self.process.exitcode or 0
        return f"it was ended by signal {-code}" if code < 0 else f"it exited with status {code}"


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """A terminal sends SIGINT to the workers too, and one that is importing prints a traceback.

    A worker that is started in here never gets it, and is stopped by the supervisor instead.
    """
    resource_tracker.ensure_running()  # or the first worker starts it, which unblocks SIGINT
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


def _beat(supervisor: Connection) -> bool:
    try:
        supervisor.send_bytes(b"")
    except OSError:
        return False  # the supervisor was killed, and this worker would hold the port for ever
    return True
