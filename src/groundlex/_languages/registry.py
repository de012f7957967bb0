"""Finding a language. A module here that is named for a code, and has ``LANGUAGE``, is one."""

import importlib
import importlib.util
import pkgutil
import re
from functools import cache

from groundlex import _languages
from groundlex._errors import InputError
from groundlex._languages.generic import Language

DEFAULT = "en"

_CODE = re.compile("[a-z]{2,3}")


def language_named(typed: str) -> Language:
    """Return the language that a user means by ``de``, ``de-AT`` or ``German``."""
    name = typed.strip().lower()
    if _CODE.fullmatch(code := re.split("[-_]", name)[0]):
        return language_of(code)
    for language in own_languages():
        if name in language.names:
            return language
    raise InputError(f'The language "{typed}" is unknown. Give its code, such as en or de.')


def own_languages() -> list[Language]:
    """Return the languages that have a module."""
    modules = pkgutil.iter_modules(_languages.__path__)
    return [language_of(module.name) for module in modules if _CODE.fullmatch(module.name)]


@cache
def language_of(code: str) -> Language:
    """Return the one object for a code: the language's own, or else a generic one."""
    module = f"{__package__}.{code}"
    if _CODE.fullmatch(code) and importlib.util.find_spec(module):
        kind: type[Language] = importlib.import_module(module).LANGUAGE
        return kind(code)
    return Language(code)
