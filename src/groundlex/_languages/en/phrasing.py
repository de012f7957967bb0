"""English articles, plurals and verb forms."""

import re

from groundlex._languages.en.function_words import DETERMINERS
from groundlex._languages.en.inflection import Inflector, regular
from groundlex._languages.everyday import Everyday
from groundlex._languages.phrasing import NounPhrase, Phrasing, joined

_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|onc|one\b|uni[^dmn]|unid[i]|unan|u[bkrstv][aeiou])[aeiou]|heir|hono|hones|hour|x-"
)
_TAGS = {"past": "VBD", "present": "VBZ", "participle": "VBN", "ing": "VBG", "base": "VB"}


class EnglishPhrasing(Phrasing):
    articles = ("the", "a", "an", "some")
    determiners = (*DETERMINERS, r"\w+['’]s")
    plural_pronouns = ("i", "you", "we", "they")
    verb_forms = (*_TAGS, "perfect")

    def __init__(self, everyday: Everyday, inflector: Inflector) -> None:
        super().__init__(everyday)
        listed = everyday.verbs.select("verb", VBZ="present", VBD="past", VBN="perfect")
        self._verbs = listed.rows_by_key("verb", named=True, unique=True)
        self._inflected = inflector

    def noun_phrase(self, phrase: NounPhrase) -> str:
        noun, article, entry = phrase.noun, phrase.article, self._nouns.get(phrase.noun)
        is_counted = entry is None or entry["number"] == "count"
        if phrase.plural and is_counted:
            noun = (
                entry["plural"] or regular(noun, "NNS") if entry else self._inflected(noun, "NNS")
            )
        words = joined(phrase.adjective, noun)
        if article in ("a", "an", "some") and is_counted and not phrase.plural:
            article = "an" if _VOWEL_SOUND.match(words.lower()) else "a"
        elif article in ("a", "an"):
            article = "" if phrase.preposition or phrase.role == "subj" else "some"
        return joined(phrase.preposition, article, words)

    def verb(self, lemma: str, form: str, *, plural: bool, before: str) -> tuple[str, str]:
        first, _, particle = lemma.partition(" ")
        tag = "VB" if plural and form == "present" else _TAGS.get(form, "VBN")
        word = self._verbs.get(first, {}).get(tag) or self._inflected(first, tag)
        auxiliary = ("have" if plural else "has") if form == "perfect" else ""
        return joined(auxiliary, word, particle), ""
