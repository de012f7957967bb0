"""German articles, cases, adjective endings and verb forms."""

import re
from collections.abc import Callable
from typing import Any

from groundlex._languages.de.particle_verbs import PARTICLES
from groundlex._languages.everyday import Everyday
from groundlex._languages.phrasing import NounPhrase, Phrasing, joined
from groundlex._relations.relation import Relation


def _table(text: str) -> dict[str, dict[str, str]]:
    """Read the forms of each case, for masculine, feminine, neuter and plural."""
    rows = (row.split() for row in text.split(","))
    return {case: dict(zip("mfnp", forms, strict=True)) for case, *forms in rows}


THE = _table("nom der die das die, acc den die das die, dat dem der dem den, gen des der des der")
_A = _table(
    "nom ein eine ein -, acc einen eine ein -, dat einem einer einem -, gen eines einer eines -"
)
_WEAK = _table("nom e e e en, acc en e e en, dat en en en en, gen en en en en")
_STRONG = _table("nom er e es e, acc en e es e, dat em er em en, gen en er en er")
_ROLE_CASES = {"subj": "nom", "obj": "acc", "iobj": "dat", "obl": "dat"}
_GOVERNED = {
    **dict.fromkeys("bis durch für gegen ohne um über".split(), "acc"),
    **dict.fromkeys("außerhalb innerhalb statt trotz während wegen".split(), "gen"),
}
_TWO_WAY = "an auf hinter in neben über unter vor zwischen".split()
_MOVING = (
    "fallen gehen hängen klettern kriechen legen setzen springen stecken steigen stellen werfen"
)
_DIRECTED = dict.fromkeys(_TWO_WAY, _MOVING) | {
    "an": f"""{_MOVING} anpassen appellieren denken erinnern gewöhnen glauben klopfen schicken
        schreiben wenden""",
    "auf": f"""{_MOVING} achten antworten aufpassen beziehen blicken drücken freuen hinweisen hoffen
        hören konzentrieren reagieren schauen stoßen verlassen vertrauen verzichten vorbereiten
        warten zeigen zielen""",
}
"""The verbs with which these prepositions take the accusative."""
_CONTRACTIONS = {
    "am": ("an", "dem"),
    "beim": ("bei", "dem"),
    "im": ("in", "dem"),
    "ins": ("in", "das"),
    "vom": ("von", "dem"),
    "zum": ("zu", "dem"),
    "zur": ("zu", "der"),
}
_CONTRACTED = {parts: whole for whole, parts in _CONTRACTIONS.items()}
_INVARIABLE = ("rosa", "lila", "prima", "super")
_SILENT_E = re.compile("(?<=[^i])e(?=l$)|(?<=[ae]u)e(?=r$)|(?<=^ho)c|e$")
_UNSTRESSED = re.compile(
    "(be|emp|ent|er|ge|hinter|miss|über|unter|ver|wider|zer)(?=.*[aeiouäöü].*e.?n$)"
)
_NEEDS_E = re.compile("([dt]|[^aeiouäöülrhmn][mn]|ch[mn])$")
_SUBORDINATE = re.compile(
    r"(?i)(^|[,.;:] *)(als|bevor|da|damit|dass|falls|nachdem|ob|obwohl|sobald|während|weil|wenn)"
    " [^,.;:]*$"
)


class GermanPhrasing(Phrasing):
    articles = tuple(
        dict.fromkeys(
            one
            for table in (THE, _A)
            for row in table.values()
            for one in row.values()
            if one != "-"
        )
    )
    determiners = (*articles, r"([mdsk]ein|ihr|unser|eue?r|dies|jen|jed)(e[mnrs]?)?")
    plural_pronouns = ("wir",)
    cases = tuple(THE)
    verb_forms = ("past", "present", "participle", "base", "perfect")
    passive_auxiliaries = ("wird", "wurde", "werden", "wurden", "worden")
    # Before an article, "und" joins two nouns of one clause.
    clause_end = re.compile(
        r"(?=[,.;:!?]|$| (aber|denn|sondern) "
        r"| (und|oder) (?!d(er|ie|as|e[nm]) |[msdk]?ein|ihre|[A-ZÄÖÜ]))"
    )
    contractions = _CONTRACTIONS

    def __init__(
        self, everyday: Everyday, head_of: Callable[[str], str], gender_of: Callable[[str], str]
    ) -> None:
        super().__init__(everyday)
        self._verbs = everyday.verbs.rows_by_key("verb", unique=True)
        self._head_of, self._gender_of = head_of, gender_of

    def usual_article(self, verb: str, relation: Relation) -> str:
        return "den" if verb in _DIRECTED.get(relation.preposition, "").split() else "dem"

    def noun_phrase(self, phrase: NounPhrase) -> str:
        entry, case, preposition = self._entry(phrase.noun), _case(phrase), phrase.preposition
        is_plural = entry["number"] == "plural" or bool(
            phrase.plural and entry["plural"] and entry["number"] == "count"
        )
        gender, article = "p" if is_plural else entry["gender"], ""
        if phrase.article.startswith("d"):
            article = THE[case][gender]
        elif phrase.article and entry["number"] == "count" and not is_plural:
            article = _A[case][gender]
        ending = (_STRONG if article in ("", "ein") else _WEAK)[case][gender]
        adjective = phrase.adjective and attributive(phrase.adjective, ending)
        if (preposition, article) in _CONTRACTED:
            preposition, article = _CONTRACTED[preposition, article], ""
        if _is_adjectival(phrase.noun, entry):
            noun = attributive(phrase.noun.removesuffix("r"), ending)
        else:
            noun = _declined(phrase.noun, entry, case, gender)
        return joined(preposition, article, adjective, noun)

    def _entry(self, noun: str) -> dict[str, Any]:
        """A compound that is not listed goes as its head does."""
        if noun in self._nouns:
            return self._nouns[noun]
        head = self._head_of(noun)
        if head in self._nouns and noun.lower().endswith(head.lower()):
            start, entry = noun[: -len(head)], self._nouns[head]
            cased = str if start.endswith("-") else str.lower
            return entry | {
                key: entry[key] and start + cased(entry[key]) for key in ("plural", "oblique")
            }
        return {"number": "count", "gender": self._gender_of(noun), "plural": None, "oblique": None}

    def adjective_lemma(self, form: str) -> str:
        return re.sub("e[mnrs]?$", "", form)

    def verb(self, lemma: str, form: str, *, plural: bool, before: str) -> tuple[str, str]:
        present, past, perfect = self._forms(lemma)
        auxiliary, _, participle = perfect.partition(" ")
        if form in ("base", "participle"):
            return lemma if form == "base" else participle, ""
        finite, _, last = {"present": present, "past": past, "perfect": perfect}[form].partition(
            " "
        )
        if plural and form == "perfect":
            finite = "haben" if auxiliary == "hat" else "sind"
        elif plural and form == "past":
            finite = finite.removesuffix("e") + "en"
        elif plural:
            finite = lemma.removeprefix(last)
        if _SUBORDINATE.search(before):
            return "", joined(last, finite) if form == "perfect" else last + finite
        return finite, last

    def _forms(self, verb: str) -> tuple[str, ...]:
        """A verb that is not listed goes as its base does, or else by the rules for weak verbs."""
        if verb in self._verbs:
            return tuple(self._verbs[verb])
        unstressed = _UNSTRESSED.match(verb)
        prefix = unstressed[0] if unstressed else ""
        particles = [one for one in PARTICLES if re.fullmatch(f"{one}.*[aeiouäöü].*e.?n", verb)]
        particles.sort(key=lambda one: (verb.removeprefix(one) in self._verbs, len(one)))
        if (
            particles
            and len(particle := particles[-1]) > len(prefix)
            and (len(particle) > 2 or verb.removeprefix(particle) in self._verbs or not prefix)
        ):
            present, past, perfect = self._forms(verb.removeprefix(particle))
            return (
                f"{present} {particle}",
                f"{past} {particle}",
                perfect.replace(" ", f" {particle}"),
            )
        if prefix and (base := self._verbs.get(verb.removeprefix(prefix))) and " " not in base[0]:
            participle = base[2].partition(" ")[2].removeprefix("ge")
            return prefix + base[0], prefix + base[1], f"hat {prefix}{participle}"
        stem = re.sub("e?n$", "", verb)
        third = stem + ("et" if _NEEDS_E.search(stem) else "t")
        return third, third + "e", f"hat {'' if prefix or verb.endswith('ieren') else 'ge'}{third}"


def attributive(adjective: str, ending: str) -> str:
    return adjective if adjective in _INVARIABLE else _SILENT_E.sub("", adjective) + ending


def _case(phrase: NounPhrase) -> str:
    """After *in* or *auf*, the frame's own article may show that a direction is meant."""
    if phrase.case:
        return phrase.case
    if phrase.article in ("des", "eines"):
        return "gen"
    if phrase.preposition in _TWO_WAY and phrase.article in (
        "den",
        "die",
        "das",
        "einen",
        "eine",
        "ein",
    ):
        return "acc"
    if phrase.preposition:
        return _GOVERNED.get(phrase.preposition, "dat")
    return _ROLE_CASES[phrase.role]


def _is_adjectival(noun: str, entry: dict[str, Any]) -> bool:
    """Such a noun has an adjective's endings: der Reisende, ein Reisender."""
    if entry["gender"] != "m":
        return False
    if noun.endswith("er"):
        return bool(entry["plural"] == noun[:-1])
    return bool(
        re.search("[^e]e$", noun) and entry["plural"] == noun + "n" and not entry["oblique"]
    )


def _declined(noun: str, entry: dict[str, Any], case: str, gender: str) -> str:
    if gender == "p":
        plural: str = entry["plural"] or noun
        return plural + "n" if case == "dat" and plural.endswith(("e", "el", "er")) else plural
    if case == "nom" or gender == "f":
        return noun
    if entry["oblique"]:
        return str(entry["oblique"])
    return noun + ("es" if noun.endswith(tuple("sßxz")) else "s") if case == "gen" else noun
