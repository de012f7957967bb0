"""The one exception family."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Spell out the characters with which a user's text could steer a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


class GroundlexError(Exception):
    """Something that the user can mend. The message gives the cause and the remedy.

    A remedy that names an option is the ``advice``. The page has no options, and shows the rest.
    """

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(printable(f"{cause} {advice}" if advice else cause))
        self.cause = printable(cause)


class InputError(GroundlexError):
    """A file, word or option cannot be used as it is."""


class ChoiceError(InputError):
    """A table can be read once the user says which sheet or column is meant."""


class StoreError(GroundlexError):
    """A saved folder cannot be read or written."""


class JobError(GroundlexError):
    """A long job could not finish."""


class SetupError(GroundlexError):
    """A package, pipeline or model is not installed and could not be fetched."""


def listed(names: Iterable[str], last: str = "or") -> str:
    """Join names as prose does: ``a, b or c``."""
    *others, final = names
    return f"{', '.join(others)} {last} {final}" if others else final


def choose(what: str, value: str, choices: Iterable[str]) -> str:
    """Return the choice that the user means, whatever the letter case, or refuse it."""
    choices = tuple(choices)
    if (typed := value.strip().lower()) not in choices:
        raise InputError(f'{what} "{value}" is unknown. Use {listed(choices)}.')
    return typed


def within(option: str, value: float, least: float, most: float = math.inf) -> None:
    if not least <= value <= most:
        allowed = f"{least} or more" if most == math.inf else f"from {least} to {most:,}"
        raise InputError(f"{option} must be {allowed}, not {value}.")


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import into a message that names the extra to install."""
    try:
        yield
    except ImportError as error:
        raise SetupError(
            f"This needs the package {error.name}. Install groundlex with its extra "
            f'"{extra}": in its source folder, run  pip install ".[{extra}]"'
        ) from error
