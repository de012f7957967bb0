"""Progress and notices, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

lazy from rich.console import Console
lazy from rich.markup import escape
lazy from rich.progress import Progress

from groundlex._errors import printable

_collected: ContextVar[list[str] | None] = ContextVar("notices", default=None)


def notice(message: str, *, routine: bool = False) -> None:
    """A ``routine`` notice is for the terminal alone: the page shows the same in its own way."""
    if (collected := _collected.get()) is None:
        print(printable(message), file=sys.stderr, flush=True)
    elif not routine:
        collected.append(printable(message))


@contextmanager
def collected_notices() -> Iterator[list[str]]:
    """Keep this thread's notices, and do not print them."""
    with _collected.set(found := list[str]()):
        yield found


@contextmanager
def progress(description: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Show a bar on a terminal, and give the function that advances it."""
    if not sys.stderr.isatty():
        yield lambda amount: None
        return

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(escape(description), total=total)
        yield lambda amount: bar.advance(task, amount)
