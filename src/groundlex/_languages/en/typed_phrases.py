"""The words that matter in a typed English phrase: *has been cut off*, *a cup of hot tea*."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, groupby

import numpy as np
import polars as pl

from groundlex._languages.en import function_words as closed
from groundlex._languages.typed import Phrase
from groundlex._lexicon.morphology import stems
from groundlex._lexicon.wordnet import lexicon
from groundlex._relations.relation import NMOD, OBL, SUBJ

_ANY_PREPOSITION = closed.PREPOSITIONS | closed.LOOSE_PREPOSITIONS
_SMALL = _ANY_PREPOSITION | closed.PARTICLES
_BEFORE_VERBS = closed.AUXILIARIES | closed.MODALS
_CONTRACTED = re.compile(r"\w+(n't|'s|'m|'re|'ve|'d|'ll)")
_AMOUNTS = """measure.n.02 container.n.01 group.n.01 part.n.01 part.n.02 part.n.03 piece.n.01
    kind.n.01 block.n.01 sheet.n.06 helping.n.01 plant_organ.n.01 tableware.n.01 baked_goods.n.01
    round_shape.n.01""".split()
# Chosen: the share of a reading that leaves out a particle or what a cup holds, and of one that
# goes against the grammar.
_UNLIKELY, _STRAINED = 0.2, 1e-4


def verb_phrases(tokens: list[str]) -> list[Iterable[Phrase]]:
    start = _main_verb(tokens)
    verb, rest = tokens[start], [token for token, _ in groupby(tokens[start + 1 :])]
    small = [token for token in rest if token in _SMALL]
    is_part = any(not (token in _SMALL or _is_slight(token)) for token in rest)
    if (
        len(rest) > 1
        and rest[1] not in _SMALL
        and rest[0] == "to"
        and rest[1] in lexicon().index("v")
    ):  # Want to eat.
        return [_as_parts(way) for way in verb_phrases(rest)]
    if is_part and rest[-1] not in _SMALL:
        small = [token for token in rest[:1] if token in closed.PARTICLES]
    is_infinitive = start > 0 and tokens[start - 1] in closed.MODALS
    head = Phrase(f"to {verb}" if is_infinitive else verb, None, _unless_noun(tokens), is_part)

    def followed(by: list[str]) -> Phrase:
        return head._replace(words=" ".join([head.words, *by]))

    whole = [followed(rest)._replace(is_part=False), followed(small)]
    if not small or small[-1] in closed.PARTICLES - closed.PREPOSITIONS:  # Gobble up.
        bare = head._replace(is_part=is_part or bool(small))
        whole += [bare, *_after_hyphen(verb)]
    elif small[-1] in closed.PARTICLES:  # Pencil in.
        whole.append(head._replace(share=_UNLIKELY**2, is_part=True))
    if not small or small[-1] not in _ANY_PREPOSITION:
        return [whole]
    share = _UNLIKELY if small[-1] in closed.LOOSE_PREPOSITIONS else 1.0
    ways = [followed(small[:-1])._replace(relation=f"{OBL}:{small[-1]}", share=share)]
    # Parsers often take the particle for an adverb, or for the preposition: look forward to.
    ways += [
        head._replace(relation=f"{OBL}:{token}", share=_UNLIKELY, is_part=True)
        for token in small
        if len(small) > 1 and token in _ANY_PREPOSITION
    ]
    if len(rest) > 1:  # Out of, in front of.
        ways.append(head._replace(relation=f"{OBL}:{' '.join(rest)}", is_part=False))
    if small == ["by"] and closed.PASSIVE_AUXILIARIES.intersection(tokens[:start]):
        ways.append(head._replace(relation=SUBJ.name))
    return [whole, *([way] for way in ways)]


def _main_verb(tokens: list[str]) -> int:
    """Return the place of the verb, after any pronoun, auxiliaries and adverbs."""
    verb = 0
    for place, (token, following) in enumerate(zip(tokens, [*tokens[1:], ""], strict=True)):
        is_link = token == "to" or (token in closed.BEFORE_TO and following == "to" != tokens[-1])
        if is_link or _is_slight(token):
            continue
        if token in _SMALL and tokens[verb] in closed.AUXILIARIES and not following:
            break  # Do up, have on.
        verb = place
        if not (token in _BEFORE_VERBS or _CONTRACTED.fullmatch(token)):
            break
    return verb


def is_passive(tokens: list[str]) -> bool:
    verb = _main_verb(tokens)
    helpers = closed.PASSIVE_AUXILIARIES.intersection(tokens[:verb])
    return bool(helpers) and not tokens[verb].endswith("ing") and tokens[verb - 1] != "to"


def _is_slight(token: str) -> bool:
    if token in closed.ADVERBS or token in closed.PRONOUNS or token in closed.ARTICLES:
        return True
    return token.endswith("ly") and token not in lexicon().index("v")


def with_preposition(tokens: list[str]) -> list[Iterable[Phrase]]:
    """Take a noun or an adjective that ends in a preposition for a head: *proud of*, *a cup of*."""
    if len(tokens) < 2 or tokens[-1] not in closed.PREPOSITIONS:
        return []
    words = [token for token in tokens[:-1] if not (_is_slight(token) or token in _BEFORE_VERBS)]
    return [_changed(_shorter(words), 1, f"{NMOD}:{tokens[-1]}")] if words else []


def noun_phrases(tokens: list[str]) -> list[Iterable[Phrase]]:
    while len(tokens) > 1 and tokens[-1].endswith("ly") and _is_only_adverb(tokens[-1]):
        tokens = tokens[:-1]  # Onions, finely.
    start = _prepositions(tokens)
    relation = f"{OBL}:{' '.join(tokens[:start])}"
    ways = _noun_phrases(tokens[start:])
    if not start:
        return ways
    # "To cut" is no noun, unless nothing else is asked for.
    first, *others = (_changed(way, relation=relation, by=_STRAINED) for way in ways)
    return [chain([Phrase(" ".join(tokens))], first), *others]


def _is_only_adverb(token: str) -> bool:
    return token in lexicon().index("r") and token not in lexicon().index("n")


def _prepositions(tokens: list[str]) -> int:
    """Return how many prepositions come before a noun: *out of the house*."""
    for count in (3, 2):
        if len(tokens) > count and " ".join(tokens[:count]) in closed.COMPLEX_PREPOSITIONS:
            return count
    count = 0
    while count < len(tokens) - 1 and _is_preposition(tokens, count):
        count += 1
    return count


def _is_preposition(tokens: list[str], place: int) -> bool:
    if tokens[place] in closed.PREPOSITIONS:
        return True
    following = tokens[place + 1] if place + 1 < len(tokens) else ""
    opens_phrase = following in closed.DETERMINERS or following in closed.PREPOSITIONS
    return tokens[place] in _SMALL and opens_phrase


def _noun_phrases(tokens: list[str]) -> list[Iterable[Phrase]]:
    while len(tokens) > 1 and _is_determiner(tokens[0], tokens[1]):
        tokens = tokens[1:]
    end = _end_of_noun(tokens)
    noun, after = tokens[:end], tokens[end:]
    if not after:
        return [_shorter(noun)]
    itself = chain([Phrase(" ".join(tokens))], _as_parts(_shorter(noun)))
    if after[0] != "of" or len(after) < 2:
        return [itself]
    if noun[-1] in closed.QUANTIFIERS:
        return _noun_phrases(after[1:])
    if not is_amount(noun[-1]):
        return [itself]
    return [_changed(itself, by=_UNLIKELY), *map(_as_parts, _noun_phrases(after[1:]))]


def _is_determiner(token: str, following: str) -> bool:
    is_number = not any(map(str.isalpha, token))
    return (is_number or token in closed.DETERMINERS or token == "half") and following != "of"


def _end_of_noun(tokens: list[str]) -> int:
    """Return where a phrase or a clause begins that follows the noun."""
    for place, token in enumerate(tokens[1:], 1):
        if token in closed.RELATIVES or token in closed.TIMES or _prepositions(tokens[place:]):
            return place
        if token in closed.PREPOSITIONS:  # The last word: a passer by.
            return place
        if token in closed.ARTICLES or token in closed.PRONOUNS:
            is_clause = place > 1 and tokens[place - 1].endswith(("ing", "ed"))
            return place - (is_clause or (place > 1 and tokens[place - 1] in ("and", "or")))
    return len(tokens)


def _shorter(tokens: list[str]) -> Iterator[Phrase]:
    """Yield a noun with all its modifiers, and then with fewer."""
    for start in range(len(tokens)):
        if start < len(tokens) - 1 or len(tokens) == 1 or tokens[-1] not in _SMALL:
            yield Phrase(" ".join(tokens[start:]), is_part=start > 0)
    if len(tokens) > 1 and tokens[-1] in _SMALL:  # The dog outside.
        yield from _as_parts(_shorter(tokens[:-1]))
    elif len(pieces := _pieces(tokens[-1])) > 1 and pieces[-1] not in _SMALL:
        yield from _as_parts(_shorter(pieces[: _end_of_noun(pieces)]))


def _as_parts(phrases: Iterable[Phrase]) -> Iterator[Phrase]:
    return (phrase._replace(is_part=True) for phrase in phrases)


def _changed(phrases: Iterable[Phrase], by: float, relation: str | None = None) -> Iterator[Phrase]:
    return (phrase._replace(share=phrase.share * by, relation=relation) for phrase in phrases)


@lru_cache(maxsize=1 << 14)
def is_amount(form: str) -> bool:
    words = lexicon()
    entries = [words.index("n")[stem] for stem in stems(form, "n", words)]
    _, synsets = words.senses.items(np.array(entries, int))
    return bool(np.isin(words.ancestors.items(synsets)[1], _amounts()).any())


@cache
def _amounts() -> list[int]:
    return lexicon().synsets["name"].is_in(pl.Series(_AMOUNTS).implode()).arg_true().to_list()


def modifier_phrases(tokens: list[str]) -> list[Iterable[Phrase]]:
    """For adjectives and adverbs: *very old*, *brightly coloured*."""
    is_part = not all(map(_is_slight, tokens[:-1]))
    share = (
        _STRAINED if tokens[0] in _BEFORE_VERBS or tokens[-1] in _SMALL else _unless_noun(tokens)
    )
    if len(tokens) > 1 and tokens[-1] in closed.PREPOSITIONS:  # "Proud of" is no kind of "of".
        return [[Phrase(" ".join(tokens))]]
    last = Phrase(tokens[-1], None, share, is_part)
    return [[Phrase(" ".join(tokens)), last, *_after_hyphen(tokens[-1])]]


def _unless_noun(tokens: list[str]) -> float:
    return _STRAINED if tokens[0] in closed.ARTICLES else 1.0


def _after_hyphen(word: str) -> list[Phrase]:
    """A prefix changes the meaning too much, but a word before the hyphen only narrows it."""
    *before, last = _pieces(word)
    is_clear = before and last not in _SMALL and before[-1] not in closed.NEGATIVE_PREFIXES
    return [Phrase(last, is_part=True)] if is_clear else []


def _pieces(word: str) -> list[str]:
    return word.replace("-", " ").split() or [word]
