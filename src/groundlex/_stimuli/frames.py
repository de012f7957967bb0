"""Sentences from a frame such as "The {subject} {verb} a {object}."

An article before a noun's braces is made to agree with it, and so is an adjective between them.
"""

import re
from collections.abc import Collection, Mapping
from functools import cache, cached_property
from itertools import compress
from typing import NamedTuple

from groundlex._errors import InputError, listed
from groundlex._events.arguments import Role
from groundlex._languages.generic import Language
from groundlex._languages.phrasing import NounPhrase, Phrasing, joined
from groundlex._relations.relation import IOBJ, Relation
from groundlex._stimuli.events import role_of
from groundlex._tables.header import plain

_ROLES = {"subject": "subj", "object": "obj", "oblique": "obl"}
_ALIASES = {
    "instrument": "oblique",
    "place": "oblique",
    "location": "oblique",
    "subjekt": "subject",
    "objekt": "object",
}
_OURS = ("subject", "verb", "object", "oblique", "noun", "adjective")
_SPARE_SPACE = re.compile(" +(?=[ ,.;:!?])")


class Parts(NamedTuple):
    """The lemmas of one sentence."""

    verb: str
    relation: Relation
    nouns: Mapping[str, str | None]
    """By role. ``noun`` is the varied one, which also stands under its own role."""
    literal: Collection[str]
    """The roles whose words are a name or a phrase of the user's, to be left as typed."""
    plural: Collection[str]


class _Gap(NamedTuple):
    name: str
    form: str
    preposition: str
    article: str
    adjective: str


class Frames:
    def __init__(self, language: Language, phrasing: Phrasing, columns: Collection[str]) -> None:
        self._language, self._phrasing = language, phrasing
        self._columns = {plain(name): name for name in columns}
        self._pieces = cache(self._parsed)
        self._is_passive = cache(
            lambda frame: not set(frame.split()).isdisjoint(phrasing.passive_auxiliaries)
        )

    def sentence(self, frame: str | None, parts: Parts, cells: Mapping[str, str | None]) -> str:
        """``cells`` has the user's own columns for this row."""
        frame = frame or self._usual(
            parts.verb, parts.relation, *(bool(parts.nouns.get(one)) for one in _ROLES)
        )
        pieces, is_passive = self._pieces(frame, gap_of(parts.relation)), self._is_passive(frame)
        text, ending, ending_from = "", "", 0
        for piece in pieces:
            if isinstance(piece, str):
                text += piece
            elif piece.name == "verb":
                form = piece.form or self._phrasing.verb_forms[0]
                words, last = self._phrasing.verb(
                    parts.verb, form, plural=self._is_plural(pieces, parts), before=text
                )
                text += words
                ending, ending_from = (last, len(text)) if last else (ending, ending_from)
            elif piece.name == "adjective":
                text += parts.verb
            elif piece.name in _OURS:
                text += self._noun(piece, parts, is_passive)
            else:
                text += cells[self._columns[piece.name]] or ""
        if ending:
            text = text[:ending_from] + self._phrasing.clause_end.sub(
                f" {ending}", text[ending_from:], count=1
            )
        text = _SPARE_SPACE.sub("", text).strip()
        return _capitalised(text) if frame[0] == "{" or frame[0].isupper() else text

    def _noun(self, gap: _Gap, parts: Parts, is_passive: bool) -> str:
        if (noun := parts.nouns.get(gap.name)) is None:
            return ""
        role = gap.name if gap.name != "noun" else gap_of(parts.relation)
        preposition, article = gap.preposition.lower(), gap.article.lower()
        if role == "oblique" and not preposition:
            preposition = parts.relation.preposition
            article = article or self._phrasing.usual_article(parts.verb, parts.relation) * (
                "plural" not in gap.form
            )
        if role in parts.literal:
            return joined(preposition, noun)
        relation = IOBJ.name if role == "oblique" and parts.relation == IOBJ else _ROLES[role]
        forms, adjective = gap.form.split(":"), gap.adjective
        words = self._phrasing.noun_phrase(
            NounPhrase(
                noun,
                "subj" if is_passive and relation == "obj" else relation,
                preposition,
                article,
                parts.verb
                if adjective.startswith("{")
                else self._phrasing.adjective_lemma(adjective),
                "plural" in forms or role in parts.plural,
                next((one for one in forms if one in self._phrasing.cases), ""),
            )
        )
        return _capitalised(words) if (gap.preposition or gap.article)[:1].isupper() else words

    def _is_plural(self, pieces: list[str | _Gap], parts: Parts) -> bool:
        names = ("subject", "noun") if role_of(parts.relation) == Role.SUBJECT else ("subject",)
        is_asked = any(
            isinstance(one, _Gap) and one.name in names and "plural" in one.form for one in pieces
        )
        return self._phrasing.is_plural(
            parts.nouns.get("subject") or "", is_asked or "subject" in parts.plural
        )

    def _usual(self, verb: str, relation: Relation, *is_there: bool) -> str:
        the = self._phrasing.usual_article(verb, relation)
        if relation.is_modifier:
            return joined(the, "{adjective} {noun}") if the else " {adjective} {noun}"
        present = list(compress(_ROLES, is_there))
        if relation == IOBJ:  # Give the dog the bone.
            present.sort(key=lambda role: role == "object")
        gaps = [joined(the, f"{{{role}}}") for role in present]
        gaps.insert("subject" in present, "{verb}")
        return _capitalised(" ".join(gaps)) + "."

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        def any_of(words: Collection[str]) -> str:
            return "|".join(sorted(words, key=len, reverse=True)) or "(?!)"

        phrasing = self._phrasing
        prepositions, articles = any_of(self._language.prepositions), any_of(phrasing.articles)
        return re.compile(
            rf"(?i)(?:\b(?:(?P<both>{any_of(phrasing.contractions)}) +"
            rf"|(?:(?P<preposition>{prepositions}) +)?(?P<article>{articles}) +"
            rf"|(?P<bare>{prepositions}) +(?=\{{))"
            r"(?:(?P<adjective>[\w-]+) +(?!\{ *(?:verb|adjective)))??)?"
            r"(?P<own>\{ *adjective *\} +(?=\{ *noun))?\{(?P<name>[^{}:]*)(?::(?P<form>[^{}]*))?\}"
        )

    def _parsed(self, frame: str, varied: str) -> list[str | _Gap]:
        """The noun of *look after* may stand where the frame has an object."""
        pieces: list[str | _Gap] = []
        end, matches = 0, list(self._pattern.finditer(frame))
        gaps = list(map(self._gap, matches))
        if varied == "oblique" and not any(gap.name in ("noun", varied) for gap in gaps):
            gaps = [gap._replace(name=varied) if gap.name == "object" else gap for gap in gaps]
        for found, gap in zip(matches, gaps, strict=True):
            is_noun = gap.name in (*_ROLES, "noun")
            start = found.start() if is_noun else found.start("name") - 1
            pieces += [frame[end:start], gap]
            end = found.end()
        return [*pieces, frame[end:]]

    def is_plural(self, frame: str, relation: Relation) -> bool:
        """Say whether a frame has the varied noun in the plural."""
        gaps = (one for one in self._pieces(frame, gap_of(relation)) if isinstance(one, _Gap))
        return any(one.name in ("noun", gap_of(relation)) and "plural" in one.form for one in gaps)

    def check(self, frame: str, relation: Relation) -> None:
        """Refuse a frame that would give every condition the same sentence."""
        names = {
            piece.name for piece in self._pieces(frame, gap_of(relation)) if isinstance(piece, _Gap)
        }
        if not names & {"noun", role := gap_of(relation)}:
            raise InputError(
                f'The frame "{frame}" has no place for the noun. Add {{{role}}} or {{noun}}.'
            )

    def _gap(self, found: re.Match[str]) -> _Gap:
        typed, form, phrasing = (
            plain(found["name"]),
            (found["form"] or "").strip().lower(),
            self._phrasing,
        )
        name = _ALIASES.get(typed, typed)
        if name not in (*_OURS, *self._columns):
            names = dict.fromkeys(f"{{{one}}}" for one in (*_OURS, *self._columns.values()))
            raise InputError(f"The frame has {{{found['name']}}}. Use {listed(names)}.")
        forms = phrasing.verb_forms if name == "verb" else ("plural", *phrasing.cases)
        if form and not set(form.split(":") if name != "verb" else [form]) <= set(forms):
            raise InputError(
                f'The frame asks for the form "{form}" of {{{name}}}. Use {listed(forms)}.'
            )
        preposition, article = found["preposition"] or found["bare"] or "", found["article"] or ""
        if both := found["both"]:
            preposition, article = phrasing.contractions[both.lower()]
            preposition = _capitalised(preposition) if both[0].isupper() else preposition
        return _Gap(name, form, preposition, article, found["own"] or found["adjective"] or "")


@cache
def gap_of(relation: Relation) -> str:
    """Return the name of the varied noun's place. After an adjective it goes as a subject."""
    return "subject" if (role := role_of(relation)) is None else role.name.lower()


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
