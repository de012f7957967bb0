"""The lemmas of German verbs and adjectives."""

import re
from collections import Counter
from collections.abc import Callable
from enum import IntFlag, auto

from groundlex._languages.de.dictionary import in_any_spelling, is_verb, listed, stem_of
from groundlex._languages.de.particle_verbs import PARTICLES
from groundlex._languages.de.spelling import frequency, standard


class Use(IntFlag):
    """What the clause says of a verb."""

    PARTICIPLE = auto()
    WITH_SEIN = auto()
    PASSIVE = auto()
    ACCUSATIVE = auto()
    DATIVE = auto()
    CLAUSE = auto()


# A few verbs in ge- share their participle with another verb. This is when it is theirs.
_OWN_PARTICIPLE: dict[str, tuple[str, str, Callable[[Use], bool]]] = {
    "gehört": ("gehören", "hören", lambda use: use & ~Use.PARTICIPLE == Use.DATIVE),
    "gefallen": ("gefallen", "fallen", lambda use: Use.WITH_SEIN not in use),
    "geraten": ("geraten", "raten", lambda use: Use.WITH_SEIN in use or use == Use.PARTICIPLE),
    "gelangt": ("gelangen", "langen", lambda use: Use.WITH_SEIN in use or use == Use.PARTICIPLE),
    "gestanden": (
        "gestehen",
        "stehen",
        lambda use: bool(use & (Use.ACCUSATIVE | Use.CLAUSE | Use.PASSIVE)),
    ),
}
_WEAK = re.compile("(?:e?te(?:st|[nt])?|e?s?t|en?|(?<=[lr])n)$")
_PREFIXES = sorted(
    {*PARTICLES, "be", "ent", "er", "ver", "zer", "miss"}, key=lambda p: (-len(p), p)
)
_DECLINED = re.compile("e[mnrs]?$")
_VOTE = 0.7  # Chosen: what one sign of a lemma is worth, in units of Zipf frequency.
_SURE_HEAD = 4  # Letters.


def verb_lemma(form: str, guess: str, use: Use) -> str | None:
    """Return the infinitive, or nothing if the form is of no known verb."""
    word, guess = form.lower().replace("’", "'"), guess.lower()
    word = word.removesuffix("'s").replace("'", "e")
    known = in_any_spelling(word, lambda spelled: _verb(spelled, guess, use))
    return known or in_any_spelling(word, lambda spelled: _prefixed(spelled, use))


def _verb(form: str, guess: str, use: Use) -> str | None:
    participle = Use.PARTICIPLE in use
    if form in _OWN_PARTICIPLE:
        own, other, is_own = _OWN_PARTICIPLE[form]
        return own if not participle or is_own(use) else other
    if listed(form) == guess and "ge" not in form and is_verb(guess) and not _strong(form):
        return guess
    # Where a strong verb fits too, the dictionary's choice between the two says nothing.
    votes = Counter(filter(is_verb, [form, *(_strong(form) or [_entry(form) or ""])]))
    if is_verb(guess) and _consonants(guess)[:2] in _consonants(form):
        votes[guess] += 1
    for verb in _weak(form):
        votes[verb] += not is_verb(listed(form) or "")
    if not votes and is_verb(past := listed(form + "en") or ""):  # It has "brach" as an adjective.
        votes[past] += 1
    if form.startswith("ge") and len(form) > 5:
        votes = _with_ge(form, votes, participle)
    if not votes and form.endswith("t") and "ä" in form:
        votes.update(_weak(form.replace("ä", "a")))
    merits = {
        verb: max(frequency(verb), 2) + _VOTE * count for verb, count in sorted(votes.items())
    }
    return max(merits, key=merits.__getitem__, default=None)


def _with_ge(form: str, votes: Counter[str], participle: bool) -> Counter[str]:
    """Ge- marks a participle, or is part of the verb: *hat gefällt*, *es gefällt*."""
    rest = form[2:]
    if not participle:
        own = {verb for verb in votes if verb.startswith("ge")}
        own.update(filter(is_verb, ("ge" + verb for verb in _strong(rest))))
        if own:
            return Counter({verb: votes[verb] for verb in own})
    if rest.endswith("t"):
        plain = _infinitives(re.sub("e?t$", "", rest))
        plain += filter(is_verb, [listed(rest + "e") or ""])  # As in "dachte" and "rannte".
    else:  # A strong verb's participle is like its past, but for the vowel.
        pasts = () if votes else (rest, re.sub("[ou]", "a", rest))
        plain = [verb for past in pasts if is_verb(verb := listed(past) or "")][:1]
    for verb in plain:
        votes[verb] = max(votes.values(), default=0)
    return votes


def _entry(form: str) -> str | None:
    """The dictionary gives a few forms to a particle verb: *gegessen* to *weiteressen*."""
    entry = listed(form) or ""
    bases = (
        entry.removeprefix(particle)
        for particle in _PREFIXES
        if entry.startswith(particle) and not form.startswith(particle[0])
    )
    return next(filter(is_verb, bases), entry) or None


def _consonants(word: str) -> str:
    return re.sub("[aeiouäöü]", "", word)


def _strong(form: str) -> list[str]:
    """*Fällt* may be of *fallen*, but *zählt* is not of *zahlen*, which has a weak past."""
    if not form.endswith("t"):
        return []
    lowered = re.sub("[äi](?=[^aeiouäöü]+$)", lambda found: "ae"[found[0] == "i"], form)
    stems = {lowered[:-1], lowered.removesuffix("st")} if lowered != form else ()
    verbs = (verb for stem in stems for verb in _infinitives(stem))
    return [verb for verb in verbs if not _is_weak(verb)]


def _weak(form: str) -> list[str]:
    stems = {re.sub("e?s?t$|e$", "", form), re.sub("e?t$|(?<=[hu])n$", "", form)}
    verbs = [verb for stem in stems for verb in _infinitives(stem)]
    past = _infinitives(_WEAK.sub("", form))
    return verbs + [verb for verb in past if not listed(form) or _is_weak(verb)]


def _is_weak(verb: str) -> bool:
    return verb in (listed(stem_of(verb) + "te"), listed(stem_of(verb) + "ete"))


def _infinitives(stem: str) -> list[str]:
    return [verb for verb in (stem + "en", stem + "n") if is_verb(verb)]


def _prefixed(form: str, use: Use) -> str | None:
    """Read a verb that the dictionary lacks through its base: *weg-zu-lächeln*."""
    for cut in range(2, len(form) - 2):
        prefix, base = form[:cut], form[cut:]
        if prefix not in _PREFIXES and (cut < 4 or listed(form) or not listed(prefix)):
            continue
        if base.startswith("zu") and is_verb(base[2:]):
            return prefix + base[2:]
        if listed(base) and (lemma := _verb(base, "", use | Use.PARTICIPLE)):
            return prefix + lemma
    return None


def unknown_verb(form: str, guess: str) -> str:
    """Keep the tagger's guess only where it is what a regular verb would have."""
    form, guess = form.lower(), guess.lower()
    stem = _WEAK.sub("", form)
    stems = (stem, stem.replace("ge", "", 1), stem.replace("zu", "", 1))
    regular = [one + ("n" if re.search("[^i]e[lr]$", one) else "en") for one in stems]
    if guess in regular:
        return standard(guess)
    return standard(regular[0] if stem.endswith("ier") else form)


def adjective_lemma(form: str, guess: str, declined: bool) -> str:
    """Return the plain form. A participle stays one: *gefüllt*, not *füllen*."""
    word, guess = form.lower(), guess.lower()
    stem = _DECLINED.sub("", word) if declined else word
    if known := in_any_spelling(word, lambda spelled: _adjective(spelled, declined)):
        return known
    if declined and form[0].isupper() and word.endswith("er") and guess != stem:
        return word  # Those from places, such as "Kölner", do not decline.
    if not stem.endswith(("ig", "ich", "isch", "bar", "sam", "los", "end", "iert")):
        for cut in range(2, len(stem) - _SURE_HEAD + 1):
            if head := _adjective(word[cut:], declined):
                return standard(word[:cut] + head)
        stem = stem if guess == stem else word
    return standard(stem)


def _adjective(form: str, declined: bool) -> str | None:
    stem = _DECLINED.sub("", form) if declined else form
    if (entry := listed(form)) is None:
        return stem if stem != form and stem and listed(stem + "em") else None
    if not is_verb(entry):
        # It lists "letzter" beside "letzt", and some comparatives as lemmas.
        further = listed(entry) or entry
        return entry if is_verb(further) else further
    if not declined:
        return form
    plain = re.sub("(?<=[dtn])(?:er|e?st)$", "", stem)
    return next((word for word in (plain, stem) if word and listed(word + "em")), form)
