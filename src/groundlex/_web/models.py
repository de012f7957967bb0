"""The model for each language that the page offers."""

from groundlex._languages.registry import language_named
from groundlex._model.model import Model, load
from groundlex._preferences.other_language import bundled_languages


class Models:
    """The user's model answers for its own language, and the bundled ones for the others."""

    def __init__(self, own: Model) -> None:
        self.own = own
        bundled = bundled_languages()
        self.names = {one.code: one.name for one in [own.preferences.language, *bundled]}

    def __call__(self, lang: str | None = None) -> Model:
        is_own = not lang or language_named(lang).code == self.own.lang
        return self.own if is_own else load(lang=lang)
