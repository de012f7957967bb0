"""Fitted numbers. Each set lies in ``data/weights``, where only its tuner writes it.

A number in the source code is chosen, not fitted.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from groundlex._store import BUNDLE

_FOLDER = BUNDLE / "weights"


@cache
def fitted(name: str) -> dict[str, Any]:
    return dict(json.loads((_FOLDER / f"{name}.json").read_bytes())["weights"])


@cache
def for_language(name: str, code: str) -> str:
    """Return the name of a language's own fit, if it has one."""
    own = f"{name}-{code}"
    return own if (_FOLDER / f"{own}.json").exists() else name


def save_fitted(name: str, weights: Mapping[str, Any], *, tuner: str, sets: Sequence[str]) -> None:
    """Write a line for each entry, so that a new fit makes a difference that can be read."""
    entries = ",\n".join(f"  {json.dumps(key)}: {json.dumps(one)}" for key, one in weights.items())
    lines = [
        f' "tuner": {json.dumps(tuner)},',
        f' "fitted_on": {json.dumps(list(sets))},',
        f' "weights": {{\n{entries}\n }}',
    ]
    (_FOLDER / f"{name}.json").write_text("\n".join(["{", *lines, "}\n"]), encoding="utf-8")
    fitted.cache_clear()
