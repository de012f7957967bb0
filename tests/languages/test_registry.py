"""All that is known about a language lies in its own module."""

import ast
import sys
from pathlib import Path

import pytest
from support import conllu, counted, write

import groundlex
from groundlex import _languages
from groundlex._languages.generic import Language
from groundlex._languages.registry import language_named, language_of

PACKAGE = Path(groundlex.__file__).parent
SWEDISH = """
from groundlex._languages.generic import GrammarWords, Language


class Swedish(Language):
    prefixes_particles = True
    grammar = GrammarWords(subject_control=("lova",))


LANGUAGE = Swedish
"""
# "The king promises the boy to sing", and "Switch off the lamp".
SENTENCES = conllu(
    "Kungen/kung/NOUN/_/2/nsubj lovar/lova/VERB/_/0/root pojken/pojke/NOUN/_/2/obj "
    "att/att/PART/_/5/mark sjunga/sjunga/VERB/_/2/xcomp",
    "Stäng/stänga/VERB/_/0/root av/av/ADP/_/1/compound:prt lampan/lampa/NOUN/_/1/obj",
)
EITHER_WAY = {"xcomp lova sjunga", "subj lova kung", "obj lova pojke"}


def deciding_parts(node):
    """Return the parts of a node on whose value a choice rests."""
    match node:
        case ast.Compare() | ast.MatchValue() | ast.MatchMapping():
            return [node]
        case ast.Dict():
            return filter(None, node.keys)
        case ast.Call(func=ast.Name(id="dict")):
            return [ast.Constant(keyword.arg) for keyword in node.keywords]
    return []


def lines_that_single_out_a_language(source):
    return {
        node.lineno
        for node in ast.walk(ast.parse(source))
        for part in deciding_parts(node)
        for leaf in ast.walk(part)
        if isinstance(leaf, ast.Constant) and leaf.value in ("en", "de")
    }


@pytest.mark.parametrize(
    "source",
    [
        'lang == "en"',
        '"de" != lang',
        'lang not in ("fi", "de")',
        'match lang:\n case "fi" | "en": pass',
        '{"de": 1, **others}',
        "dict(en=1)",
    ],
)
def test_each_way_to_single_out_a_language_is_noticed(source):
    assert lines_that_single_out_a_language(source)


def test_no_other_package_singles_out_a_language():
    files = set(PACKAGE.rglob("*.py")) - set(PACKAGE.glob("_languages/**/*.py"))
    assert files
    assert not [
        f"{file.relative_to(PACKAGE)}:{line}"
        for file in sorted(files)
        for line in lines_that_single_out_a_language(file.read_bytes())
    ]


@pytest.fixture
def swedish(tmp_path, monkeypatch, cache):
    """Add a module for a code that has none. Its counts stay out of the shared cache."""
    (folder := tmp_path / "languages").mkdir()
    write(folder / "sv.py", SWEDISH)
    monkeypatch.setattr(_languages, "__path__", [*_languages.__path__, str(folder)])
    language_of.cache_clear()
    yield
    language_of.cache_clear()
    sys.modules.pop("groundlex._languages.sv", None)
    vars(_languages).pop("sv", None)


def test_one_new_module_gives_a_language_its_own_rules(swedish, tmp_path):
    assert type(language_named("sv-FI")).__name__ == "Swedish"
    found = counted(text=write(tmp_path / "a.conllu", SENTENCES), lang="sv", jobs=1)
    assert set(found) == EITHER_WAY | {"subj sjunga kung", "obj avstänga lampa"}


def test_a_code_without_a_module_gets_the_generic_language(tmp_path):
    language = language_named("qaa")  # ISO 639 keeps this code free.
    assert (type(language), language.code) == (Language, "qaa")
    found = counted(text=write(tmp_path / "a.conllu", SENTENCES), lang="qaa", jobs=1)
    assert set(found) == EITHER_WAY | {"subj sjunga pojke", "obj stänga av lampa"}
