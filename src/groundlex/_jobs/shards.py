"""Running pure functions over shards, in order, with results cached by content."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

lazy from loky import ProcessPoolExecutor

from groundlex._errors import JobError, needs_extra, within
from groundlex._jobs.cache import keep, lookup
from groundlex._store import Folder, Part

_MAX_JOBS = 1024
_THREAD_POOLS = ("OMP", "OPENBLAS", "MKL", "NUMBA")
_ENVIRONMENT = {f"{pool}_NUM_THREADS": "1" for pool in _THREAD_POOLS} | {
    "POLARS_MAX_THREADS": "1",
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # Or a loaded model is taken for a leak.
}


def cores(jobs: int | None) -> int:
    """Return how many processes or threads to use: all that this process may, by default."""
    if jobs is None:
        from loky import cpu_count

        return int(cpu_count())
    within("--jobs", jobs, 1, _MAX_JOBS)
    return jobs


class _Task(NamedTuple):
    shard: Any
    cached: Folder | None
    finish: Callable[[Any], Any]
    """Turns what the work returns into what is yielded."""


@dataclass(frozen=True)
class Workers:
    """Where shards run: in local processes, or on a Dask scheduler (its address, or a client)."""

    jobs: int | None = None
    scheduler: Any = None

    def map[Shard, Result](
        self, work: Callable[[Shard], Result], shards: Iterable[Shard]
    ) -> Iterator[Result]:
        """Yield ``work(shard)`` for each shard, reading only a few shards ahead."""
        return self._run(work, (_Task(shard, None, _same) for shard in shards))

    def map_cached[Shard](
        self,
        section: Path,
        work: Callable[[Shard], Mapping[str, Part]],
        shards: Iterable[tuple[str, Shard]],
    ) -> Iterator[Folder]:
        """Like ``map`` over (key, shard), skipping the work whose key is already in the cache.

        This process does the caching, so workers need not share a disk with it.
        """
        tasks = (
            _Task(shard, lookup(section, key), partial(keep, section, key)) for key, shard in shards
        )
        return self._run(work, tasks)

    def _run[Shard](self, work: Callable[[Shard], Any], tasks: Iterator[_Task]) -> Iterator[Any]:
        first = list(islice(tasks, 2))
        tasks = chain(first, tasks)
        if self.scheduler is None and (cores(self.jobs) == 1 or len(first) < 2):
            for task in tasks:
                yield task.cached or task.finish(work(task.shard))
        else:
            yield from self._run_in_workers(work, tasks)

    def _run_in_workers[Shard](
        self, work: Callable[[Shard], Any], tasks: Iterator[_Task]
    ) -> Iterator[Any]:
        with ExitStack() as stack:
            # Started by the first shard that needs it: a fully cached job starts no process.
            started = cache(lambda: stack.enter_context(self._executor()))
            pending: deque[Callable[[], Any]] = deque()
            ahead = 0
            for task in tasks:
                if task.cached:
                    pending.append(partial(_same, task.cached))
                else:
                    executor, ahead = started()
                    future = executor.submit(work, task.shard)
                    pending.append(partial(_collect, future, task.finish))
                while len(pending) > ahead:
                    yield pending.popleft()()
            while pending:
                yield pending.popleft()()

    @contextmanager
    def _executor(self) -> Iterator[tuple[Executor, int]]:
        """Give an executor, and how many shards to keep in flight on it."""
        if self.scheduler is not None:
            with _dask(self.scheduler) as client:
                threads = sum(client.nthreads().values())
                yield client.get_executor(pure=False), 2 * max(threads, cores(self.jobs))
            return
        # Unlike the standard pool, loky does not run the user's script again in each worker.

        jobs = cores(self.jobs)
        pool = ProcessPoolExecutor(
            jobs, env=_ENVIRONMENT, initializer=_follow, initargs=(os.getpid(),)
        )
        try:
            yield pool, 2 * jobs
        except BrokenExecutor as error:
            raise _worker_died() from error
        finally:
            pool.shutdown(kill_workers=True)


@contextmanager
def _dask(scheduler: Any) -> Iterator[Any]:
    with needs_extra("cluster"):
        from distributed import Client, KilledWorker
    with ExitStack() as stack:
        if isinstance(scheduler, str):
            try:
                scheduler = stack.enter_context(Client(scheduler, timeout=10, set_as_default=False))
            except (OSError, ValueError) as error:
                raise JobError(
                    f"No Dask scheduler answers at {scheduler}. Check --scheduler."
                ) from error
        try:
            yield scheduler
        except KilledWorker as error:
            raise _worker_died() from error


def _same[Result](result: Result) -> Result:
    return result


def _collect[Result](future: Future[Any], finish: Callable[[Any], Result]) -> Result:
    return finish(future.result())


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _worker_died() -> JobError:
    return JobError(
        "A worker died, perhaps for lack of memory. Finished shards are kept: run the same "
        "command again, with fewer --jobs if memory is short."
    )
