"""English words and phrases as people type them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from functools import cached_property
from itertools import chain, zip_longest

import polars as pl

from groundlex._languages.en import function_words, typed_phrases
from groundlex._languages.en.typed_forms import ENDINGS, regular_lemmas
from groundlex._languages.typed import INFLECTED, Forms, Phrase, TypedWords
from groundlex._lexicon.wordnet import POS, lexicon

# Chosen: the trust in a word that the lexicon has only under another part of speech, or not at all.
_OTHER_POS, _UNLISTED = 0.3, 0.05
_SHORTEST_PREFIX = 2
_NAMED = ("noun.person", "noun.location")
_INFLECTING = r"[^ -]+(?=[ -](?:in|of|at|by|on|up|to)\b)|[^ -]+$"


class EnglishTypedWords(TypedWords):
    pronouns = function_words.PRONOUNS
    given_names = function_words.GIVEN_NAMES

    def __init__(self, forms: Forms, in_prose: Callable[[], Container[str]]) -> None:
        super().__init__(forms)
        self._in_prose = in_prose

    def phrases(self, text: str, pos: str) -> list[Iterable[Phrase]]:
        if text.isascii():
            return self._phrases(text, pos)
        # Résumé is resume if the model has only that, but rosé is no rose if it has both.
        plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
        ways = zip_longest(self._phrases(text, pos), self._phrases(plain, pos), fillvalue=())
        return [chain.from_iterable(zip(*pair, strict=False)) for pair in ways]

    def _phrases(self, text: str, pos: str) -> list[Iterable[Phrase]]:
        if text.isalpha():
            return [[Phrase(text.lower())]]
        if not (tokens := re.sub("[,;:!?]", " ", text.lower()).split()):
            return []
        if (
            pos == "v"
            and (positive := text.lower().removesuffix("n't")) in function_words.AUXILIARIES
        ):
            return [[Phrase(positive)]]
        if pos == "v":
            return typed_phrases.verb_phrases([re.sub("in'$", "ing", token) for token in tokens])
        as_head = typed_phrases.with_preposition(tokens) if pos != "r" else []
        if pos != "n":
            return [*typed_phrases.modifier_phrases(tokens), *as_head]
        noun = [*tokens[:-1], re.sub("'s?$", "", tokens[-1])]
        return [*typed_phrases.noun_phrases(noun), *as_head]

    def lemmas(self, words: str, pos: str) -> dict[str, float]:
        if words.isalpha():
            return self._of_word(words, pos) | {words: 1.0}
        if pos == "v" and words.startswith("to "):  # Only "to saw" tells it from "saw".
            found = self.lemmas(words := words.removeprefix("to "), pos)
            return {lemma: share * 1e-6 for lemma, share in found.items()} | {words: 1.0}
        # The word that inflects: cuts off, ice creams, mothers-in-law, mother-in-laws.
        patterns = [r"[^ -]+(?= |$)", r"[^ -]+"] if pos == "v" else [_INFLECTING, r"[^ -]+$"]
        places = filter(None, (re.search(pattern, words) for pattern in patterns))
        return {
            words[: word.start()] + lemma + words[word.end() :]: share
            for word in places
            for lemma, share in self._of_word(word[0], pos).items()
        } | {words: 1.0}

    def _of_word(self, form: str, pos: str) -> dict[str, float]:
        irregular = self._irregular.get((form, pos), [])
        # The lexicon lists a word as its own form to say that its ending is none: seed, gas.
        regular = {} if irregular == [form] else regular_lemmas(form, pos)
        if not irregular and not regular:  # Babysat, dormice.
            cuts = range(_SHORTEST_PREFIX, len(form) - _SHORTEST_PREFIX)
            ends = ((cut, self._irregular.get((form[cut:], pos), ())) for cut in cuts)
            irregular = [form[:cut] + lemma for cut, lemmas in ends for lemma in lemmas]
        return dict.fromkeys(irregular, INFLECTED) | regular

    @cached_property
    def _irregular_forms(self) -> pl.DataFrame:
        listed = lexicon().folder.frame("exceptions").explode("lemmas").rename({"lemmas": "lemma"})
        seen = self._forms().filter(pl.col("form") != pl.col("lemma"))
        return pl.concat([listed, seen.select(listed.columns)])

    @cached_property
    def _irregular(self) -> dict[tuple[str, str], list[str]]:
        lemmas = defaultdict(list)
        for form, pos, lemma in self._irregular_forms.iter_rows():
            lemmas[form, pos].append(lemma)
        return lemmas

    def may_be_others(self, lemmas: pl.Series, pos: str) -> pl.Series:
        is_listed = lemmas.is_in(self._irregular_forms["form"].implode())
        endings = "|".join(ENDINGS[pos])
        pronouns = "|".join(self.pronouns)
        return is_listed | lemmas.str.contains(f"[^a-z]|({endings})$|^({pronouns})$")

    def trust(self, lemma: str, pos: str) -> float:
        if lemma in lexicon().index(pos):
            return 1.0
        return _OTHER_POS if any(lemma in lexicon().index(other) for other in POS) else _UNLISTED

    def is_kind_of(self, compound: str, head: str) -> bool:
        """A carpet is no pet. Of a word that the lexicon lacks, nothing says otherwise."""
        words, nouns = lexicon(), lexicon().index("n")
        if compound not in nouns:
            return True
        _, above = words.ancestors.items(words.senses.row(nouns[compound]))
        return head in nouns and not set(above).isdisjoint(words.senses.row(nouns[head]))

    def is_amount(self, noun: str) -> bool:
        return typed_phrases.is_amount(noun)

    def is_passive(self, verb: str) -> bool:
        return " " in verb and typed_phrases.is_passive(verb.split())

    def looks_like_name(self, text: str) -> bool:
        last = text.rpartition(" ")[2]
        return last.istitle() and last.lower() not in self._in_prose()

    def is_listed_name(self, lemma: str) -> bool:
        words = lexicon()
        if (entry := words.index("n").get(lemma)) is None or lemma in words.index("a"):
            return False  # French is no name.
        return words.synsets["field"].gather(words.senses.row(entry)).is_in(_NAMED).any()
