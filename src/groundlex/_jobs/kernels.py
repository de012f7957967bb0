"""The one way in which hot loops are compiled."""

import os
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

lazy import numba
lazy from numba.extending import register_jitable

from groundlex._jobs.cache import cache_section, code_digest

_parts: list[Callable[..., Any]] = []
_registering = threading.Lock()


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile on first use, and keep the machine code on disk."""
    return _compiled(function, fastmath=False)


def fast_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Like ``kernel``, but sums may be reordered, so that they can use vector instructions."""
    return _compiled(function, fastmath=True)


def part[Function: Callable[..., Any]](function: Function) -> Function:
    """Leave a function as it is, but let ``compiled`` code call it.

    A small job is done in Python sooner than Numba is imported.
    """
    _parts.append(function)
    return function


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Return a ``part`` as a kernel."""
    with _registering:
        while _parts:
            register_jitable(error_model="numpy")(_parts.pop())
    return cast(Function, _kernel_once(function))


_kernel_once = cache(kernel)


def _compiled[Function: Callable[..., Any]](function: Function, *, fastmath: bool) -> Function:
    users_choice = numba.config.CACHE_DIR
    package = Path(function.__code__.co_filename).parent
    # An upgrade leaves the old machine code behind, and Numba fails on any that names a type
    # which has moved. So each state of the source has a folder of its own.
    version = code_digest(package.name)[:8]
    numba.config.CACHE_DIR = str(Path(users_choice or _home(package), version))
    try:
        options = {"cache": True, "nogil": True, "error_model": "numpy", "fastmath": fastmath}
        return cast(Function, numba.njit(**options)(function))
    finally:
        numba.config.CACHE_DIR = users_choice


def _home(package: Path) -> Path:
    """Return the folder of Python's own bytecode, or for a read-only install one in our cache."""
    bytecode = package / "__pycache__"
    writable = os.access(bytecode if bytecode.exists() else package, os.W_OK)
    return bytecode if writable else cache_section("kernels")
