"""Languages by their codes."""

from __future__ import annotations

import re

from groundlex._errors import InputError


def language(typed: str) -> str:
    """Return a language's code, such as ``en``."""
    code = typed.strip().lower()
    code = {"english": "en", "german": "de", "deutsch": "de"}.get(code, re.split("[-_]", code)[0])
    if not re.fullmatch("[a-z]{2,3}", code):
        raise InputError(f'The language "{typed}" is unknown. Give its code, such as en or de.')
    return code
