"""The spaCy component: ``nlp.add_pipe("groundlex")``.

spaCy imports this module whenever it makes a pipeline, so the rest is imported only on use.
"""

from functools import cached_property
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token
lazy import polars as pl

from groundlex._errors import InputError
lazy from groundlex._corpus.grammar.sentences import Sentences
lazy from groundlex._corpus.parser import doc_tokens
lazy from groundlex._metaphor.flags import flags
lazy from groundlex._metaphor.text import Text
lazy from groundlex._model.model import Model, load

_OF_TOKENS = "groundlex"


class Component:
    """Puts what ``check`` finds in ``doc._.groundlex``. A token also has its worn metaphors."""

    def __init__(self, model: str | None, lang: str | None = None, *, every: bool) -> None:
        self._path, self._lang, self._every = model, lang, every
        if not Doc.has_extension("groundlex"):
            Doc.set_extension("groundlex", default=[])
            Token.set_extension("groundlex", getter=_of_token)

    def __call__(self, doc: Doc) -> Doc:
        if len(doc) and not doc.has_annotation("DEP"):
            raise InputError("The groundlex component needs a parse. Add it after the parser.")
        model = self._model.preferences
        tokens = model.language.mended(doc_tokens([doc]).with_columns(written="form"))
        tokens = tokens.with_columns(line=pl.lit(1), chunk=pl.lit(0))
        text = Text.of(Sentences.of(tokens, model.language), [{1: doc.text}])
        rows = flags(model, text, every=True).drop("line").to_dicts()
        doc._.groundlex = [row for row in rows if row["flag"] or self._every]
        doc.user_data[_OF_TOKENS] = [
            row for row in rows if row["flag"] or row["suggestions"] or self._every
        ]
        return doc

    @cached_property
    def _model(self) -> Model:
        return load(self._path, lang=None if self._path else self._lang)


def _of_token(token: Token) -> list[dict[str, Any]]:
    return [
        pair
        for pair in token.doc.user_data.get(_OF_TOKENS, ())
        if token.i in (pair["verb_index"], pair["noun_index"])
    ]


@Language.factory("groundlex", default_config={"model": None, "all": False}, requires=["token.dep"])
def make_component(nlp: Language, name: str, model: str | None, all: bool) -> Component:
    return Component(model, nlp.lang, every=all)
