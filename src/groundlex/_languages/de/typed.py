"""German words and phrases as people type them."""

from __future__ import annotations

from collections.abc import Iterable

from groundlex._languages.de.gender import without_gender_marks
from groundlex._languages.typed import Phrase, TypedWords
from groundlex._languages.variants import Variants
from groundlex._relations.relation import OBL

_PREPOSITIONS = frozenset(
    "an auf aus bei durch für gegen hinter in mit nach neben ohne über um unter von vor zu".split()
)
_BEFORE_VERBS = frozenset(
    "zu sich nicht hat haben hatte hatten ist sind war waren wird werden wurde wurden".split()
)
_ARTICLES = frozenset("der die das den dem des ein eine einen einem einer eines".split())


class GermanVariants(Variants):
    pattern = "ß"

    def key(self, word: str) -> str:
        return word.replace("ß", "ss")

    def agree(self, first: str, second: str, pos: str) -> bool:
        return True


class GermanTypedWords(TypedWords):
    other_case = 0.001  # Chosen: a capital tells a noun, so that it all but decides.
    pronouns = frozenset(
        "ich mich mir du dich dir er ihn ihm sie ihr ihnen es wir uns euch sich man jemand".split()
    )

    def phrases(self, text: str, pos: str) -> list[Iterable[Phrase]]:
        if len(tokens := without_gender_marks(text).split()) < 2:
            return [[Phrase(token)] for token in tokens]
        if pos == "v":
            return _verb_phrases(tokens)
        first = tokens[0].lower()
        relation = f"{OBL}:{first}" if first in _PREPOSITIONS else None
        # A noun is the first word with a capital, after its article and its adjectives.
        content = [token for token in tokens[bool(relation) :] if token.lower() not in _ARTICLES]
        nouns = [token for token in content if token[0].isupper() and pos == "n"]
        head = nouns[len(nouns) > 1 and nouns[0] == tokens[0]] if nouns else tokens[-1]
        return [[Phrase(text), Phrase(head, relation, is_part=len(content) > 1)]]

    def lemmas(self, words: str, pos: str) -> dict[str, float]:
        if pos != "v" or " " not in words:
            return super().lemmas(words, pos)
        verb, _, particle = words.partition(" ")  # Steht auf.
        return {particle + lemma: share for lemma, share in super().lemmas(verb, pos).items()}


def _verb_phrases(tokens: list[str]) -> list[Iterable[Phrase]]:
    while len(tokens) > 1 and tokens[0].lower() in _BEFORE_VERBS:
        tokens = tokens[1:]
    verb, *rest = (token for token in tokens if token != "sich" or len(tokens) == 1)
    if not rest:
        return [[Phrase(verb)]]
    ways: list[Iterable[Phrase]] = [[Phrase(f"{verb} {rest[-1]}")]]
    if rest[-1] in _PREPOSITIONS:
        ways.append([Phrase(verb, f"{OBL}:{rest[-1]}")])
    return ways
