"""A long job's own place in the cache, which lasts only until the job has finished."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from groundlex._claims import claim, folder_name
from groundlex._errors import InputError
from groundlex._jobs.cache import JOBS, STARTED, cache_limit, cache_section, digest, trim
from groundlex._jobs.progress import notice
from groundlex._outputs import Inputs

_WORTH_RESUMING = 16  # Shards: about a minute's parsing.


@contextmanager
def job(name: str, sources: Inputs = ()) -> Iterator[Path]:
    """Give the section for a job's finished shards, as the last run on these sources left it."""
    limit = cache_limit()
    with _claimed(name, sources) as folder:
        (shards := folder / "shards").mkdir(parents=True, exist_ok=True)
        (folder / STARTED).touch()
        try:
            yield shards
        except InputError:
            if sum(1 for _ in shards.iterdir()) < _WORTH_RESUMING:
                shutil.rmtree(folder, ignore_errors=True)
            else:
                notice("Finished shards are kept: mend the input, and run the same command again.")
            raise
        except KeyboardInterrupt:
            notice("What is finished is kept for a week: the same command goes on from there.")
            raise
        finally:
            if folder.exists():
                folder.touch()
        shutil.rmtree(folder, ignore_errors=True)
    trim(limit)


@contextmanager
def _claimed(name: str, sources: Inputs) -> Iterator[Path]:
    """Two runs of one job at the same time get a folder each."""
    for run in count():
        key = digest(name, sorted(str(source.resolve()) for source in sources), run)
        folder = cache_section(JOBS) / folder_name(key)
        with claim(folder) as ours:
            if ours:
                yield folder
                return
