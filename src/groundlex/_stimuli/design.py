"""What a user asks of a set of stimuli."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from groundlex._errors import InputError, choose, within
from groundlex._preferences.properties import Properties

PLAUSIBLE, UNLIKELY, IMPLAUSIBLE, IMPOSSIBLE = CONDITIONS = (
    "plausible",
    "unlikely",
    "implausible",
    "impossible",
)
MATCHED, CROSSED, REVERSED = KINDS = ("matched", "crossed", "reversed")

_BY_NUMBER = {"2": (PLAUSIBLE, IMPLAUSIBLE), "3": (PLAUSIBLE, UNLIKELY, IMPOSSIBLE)}
_MOST_CANDIDATES = 15
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")

type Words = str | Sequence[str]


@dataclass(frozen=True)
class Design:
    kind: str
    conditions: tuple[str, ...]
    """In the order of ``CONDITIONS``, so that the plausible one is first."""
    properties: list[str]
    tolerances: dict[str, float]
    candidates: int
    offensive: bool
    seed: int

    @classmethod
    def of(
        cls,
        properties: Properties,
        kind: str,
        conditions: int | Words,
        on: Words,
        tolerance: Words | Mapping[str, float],
        candidates: int,
        offensive: bool,
        seed: int,
    ) -> Design:
        within("--candidates", candidates, 0, _MOST_CANDIDATES)
        within("--seed", seed, 0)
        kind, chosen = choose("The design", kind, KINDS), _conditions(conditions)
        if kind != MATCHED and len(chosen) > 2:
            raise InputError(
                f"A {kind} design has two conditions, since two nouns change places.",
                "Give --conditions plausible,unlikely or plausible,impossible.",
            )
        tolerances = _tolerances(properties, tolerance)
        names = list(dict.fromkeys([*properties.names(on), *tolerances]))
        return cls(kind, chosen, names, tolerances, candidates, offensive, seed)


def split(typed: Words) -> list[str]:
    """Return the words of an option that may repeat, and may hold several."""
    texts = [typed] if isinstance(typed, str) else typed
    return [word for text in texts for one in re.split("[,;]", text) if (word := one.strip())]


def _conditions(typed: int | Words) -> tuple[str, ...]:
    words = split(str(typed) if isinstance(typed, int) else typed)
    if len(words) == 1 and words[0] in _BY_NUMBER:
        return _BY_NUMBER[words[0]]
    chosen = {
        PLAUSIBLE,
        *(choose("The condition", word, (*CONDITIONS, *_BY_NUMBER)) for word in words),
    }
    if len(chosen) < 2 or not chosen <= set(CONDITIONS) or {IMPLAUSIBLE, IMPOSSIBLE} <= chosen:
        raise InputError(
            "The conditions are 2 (plausible, implausible), 3 (plausible, unlikely, impossible), "
            "or a list such as plausible,unlikely."
        )
    return tuple(one for one in CONDITIONS if one in chosen)


def _tolerances(properties: Properties, typed: Words | Mapping[str, float]) -> dict[str, float]:
    if isinstance(typed, Mapping):
        typed = [f"{name}={value}" for name, value in typed.items()]
    texts, found = [typed] if isinstance(typed, str) else typed, {}
    for one in split([_DECIMAL_COMMA.sub(".", text) for text in texts]):
        if not (parts := re.fullmatch(r"(.+?) *[=:] *(\d*\.?\d+)", one)):
            raise InputError(
                f'The tolerance "{one}" needs a property and a number: frequency=0.2,length=1.'
            )
        found[properties.names([parts[1]])[0]] = float(parts[2])
    return found
