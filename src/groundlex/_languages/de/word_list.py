"""The bundled German words, as the parts of compounds are looked up among them.

Words are compared by their *keys*: in lower case, with *ae*, *oe*, *ue* and *ss* written out.
"""

from functools import cached_property

import polars as pl

from groundlex._languages.compounds import Splitter
from groundlex._languages.de import word_forms as forms
from groundlex._languages.de.spelling import with_short_vowels

_NAME_COST = 0.6  # Chosen: the list has many a common noun as a name.
_LISTED_GAIN = 2.0  # Chosen: for a lemma that the list has, against the cost of inflection.

Lemmas = list[tuple[str, float]]
"""Keys, each with a gain or a cost; the likeliest is first."""


class WordList:
    """The frequency of each key, and how many compounds begin and end with it."""

    def __init__(self, source: Splitter) -> None:
        key = pl.col("key")
        names = source.known("name", where=key.str.len_bytes() > 2)
        self.nouns = {name: zipf - _NAME_COST for name, zipf in names.items()} | source.known("n")
        self.verbs, self.adjectives = source.known("v"), source.known("a")
        self.firsts, self.lasts = source.known("first"), source.known("last")
        hidden = source.keyed.filter(key.str.contains("[aou]e|ss"))
        self._spellings = [
            dict(zip(words["key"].to_list(), words["word"].to_list(), strict=True))
            for kinds in (["v", "a"], ["n", "name"])
            for words in [hidden.filter(pl.col("pos").is_in(kinds))]
        ]

    @cached_property
    def verb_onsets(self) -> set[str]:
        """The first three letters of the verbs that begin with a consonant."""
        return {verb[:3] for verb in self.verbs if verb[0] not in "aeiou"}

    def __contains__(self, key: str) -> bool:
        return key in self.nouns or key in self.verbs or key in self.adjectives

    def spelled(self, key: str, *, noun: bool) -> str:
        """Return a key's commonest spelling, with ß as it is used today."""
        if word := self._spellings[noun].get(key):
            return with_short_vowels(word)
        return key.capitalize() if noun else key

    def lemmas(self, key: str) -> Lemmas:
        """Return the nouns of which a word may be a form."""
        nouns = self.nouns
        if (zipf := nouns.get(key)) is not None:
            # The list has some plurals as words of their own.
            plain = key[:-1] if key.endswith(("en", "s")) else key
            return [(plain if nouns.get(plain, 0) > zipf else key, 0.0)]
        singulars = forms.singulars(key)
        listed = [(nouns[form] - cost, form, cost) for form, cost in singulars if form in nouns]
        if not listed or key in self.adjectives:
            return [(key, 0.0), *((form, -cost) for form, cost in singulars)]
        _, lemma, cost = max(listed)
        if key.startswith(lemma + "er"):  # "Videospieler" is no form of "Videospiel".
            return [(lemma, 0.0), (lemma + "er", cost - _LISTED_GAIN)]
        return [(lemma, 0.0)]

    def other_lemma(self, key: str) -> str | None:
        """Return the adjective or verb of which a word is a regular form."""
        lemmas = [key, forms.undeclined(key), *forms.infinitives(key, finite=True)]
        return next((one for one in lemmas if one in self.adjectives or one in self.verbs), None)
