"""The queries about a word: its profile, uses, neighbours and examples, and comparisons."""

import polars as pl

from groundlex._errors import InputError, choose, listed, within
from groundlex._jobs.progress import notice
from groundlex._preferences import pair_reading, scoring
from groundlex._preferences.preferences import Preferences
from groundlex._profiles import comparison, thesaurus
from groundlex._profiles.comparison import View
from groundlex._profiles.examples import examples as best_examples
from groundlex._profiles.examples import sentences_of
from groundlex._profiles.meanings import meanings
from groundlex._profiles.profile import profile
from groundlex._profiles.slots import SORTS, Listing, slots_of
from groundlex._profiles.word import Word, alike
from groundlex._relations.columns import typed_relation
from groundlex._relations.relation import OBJ, named
from groundlex._render.comparison import comparison_results
from groundlex._render.profile import profile_results, uses_frame, uses_text
from groundlex._tables import figures
from groundlex._tables.header import plain
from groundlex._tables.layout import aligned
from groundlex._tables.results import Results

_USUAL_SORT = {"blend": "salience", "count": "count"}


def listing(
    model: Preferences,
    top: int,
    sort: str | None,
    method: str,
    weight: float | str | None,
    *,
    inferred: bool,
) -> Listing:
    within("--top", top, 1)
    method, share = scoring.checked(model, method, weight)
    sort = (
        choose("The order", plain(sort).replace("_", ""), SORTS)
        if sort
        else _USUAL_SORT.get(method, "plausibility")
    )
    return Listing(top, sort, method, share, inferred)


def prefs(
    model: Preferences, word: str, relation: str | None, pos: str | None, asked: Listing
) -> Results:
    wanted = typed_relation(relation) if relation else None
    return profile_results(profile(Word.find(model, word, pos, wanted), wanted, asked))


def _said(word: Word) -> Word:
    if word.note:
        notice(f"{word.note}.")
    return word


def _as_one(model: Preferences, first: str, second: str | None) -> tuple[str, str | None]:
    """A command line parts *take off* as it does two words."""
    readings = model.reader.one(f"{first} {second}", "v") if second and " " not in second else []
    is_one = any(not one.is_part and not one.relation for one in readings) or (
        readings and second in model.language.prepositions
    )
    return (f"{first} {second}", None) if is_one else (first, second)


def uses(model: Preferences, word: str, pos: str | None, top: int) -> Results:
    within("--top", top, 1)
    found = _said(Word.find(model, word, pos))
    if not (groups := meanings(found).uses):
        raise InputError(
            f"No uses of {found.label} could be told apart. Its partners are in its profile."
        )
    return Results(uses_frame(found, groups, top), show=lambda _: uses_text(found, groups, top))


def similar(model: Preferences, word: str, pos: str | None, top: int) -> Results:
    within("--top", top, 1)
    found = _said(Word.find(model, word, pos))
    if found.relation:
        notice(f'The thesaurus has no "{found.name}". These words are like "{found.lemma}".')
    others, scores = thesaurus.neighbours(model, found.number, top)
    rows = pl.DataFrame({"word": model.vocabulary.lemmas(others), "similarity": scores.round(3)})
    rows = rows.select(
        pl.lit(found.lemma).alias("lemma"), pl.lit(found.pos).alias("pos"), pl.all()
    ).head(len(others))
    return Results(rows, draw=figures.scores(["word"], "similarity"))


def examples(
    model: Preferences,
    head: str,
    dependent: str | None,
    relation: str | None,
    pos: str | None,
    top: int,
) -> Results:
    """Without a relation, a pair that is no verb and object is sought in all, either way round."""
    within("--top", top, 1)
    sentences_of(model)
    head, dependent = _as_one(model, head, dependent)
    wanted = typed_relation(relation) if relation else None
    if dependent is None:
        word = _said(Word.find(model, head, pos, wanted))
        if word.others:
            notice(
                f"Read as {word.label}; also {listed((one.label for one in word.others), 'and')}."
            )
        rows = best_examples(model, list(slots_of(word, wanted)), None, top)
    else:
        read = pair_reading.read_pairs(
            model, *(pl.Series([one]) for one in (head, dependent, (wanted or OBJ).name))
        )
        slots, number = [], int(read.head.numbers[0])
        if read.is_known[0]:
            word = Word(
                model, number, model.vocabulary.listed[number], model.vocabulary.pos_of(number)
            )
            slots = [
                one
                for one in slots_of(word, named(read.relations.item()))
                if one.role == "dependent"
            ]
        rows = best_examples(model, slots, read.dependent.numbers.tolist(), top)
        if (
            rows.is_empty()
            and not wanted
            and (partners := model.reader.one(dependent, "nvar"))
            and model.reader.one(head, "nvar")
        ):
            slots = [
                one
                for word in Word.readings(model, head, pos, None)
                for one in slots_of(word, None)
            ]
            rows = best_examples(model, slots, [one.number for one in partners], top)
    if rows.is_empty():
        notice("The model has no sentence for that.")
    shown = rows.select("relation", "file", "line", sentence="marked")
    return Results(rows, show=lambda _: aligned(shown) if shown.height else "")


def compare(
    model: Preferences,
    word: str,
    other: str | None,
    against: Preferences | None,
    relation: str | None,
    pos: str | None,
    top: int,
) -> Results:
    within("--top", top, 1)
    wanted = typed_relation(relation) if relation else None
    word, other = _as_one(model, word, other)
    if other is None and against is None:
        first = _said(Word.find(model, word, pos, wanted))
        if not (model.has("text") and model.has("pictures")):
            raise InputError(
                "This model lacks text or pictures. Give a second word.", "Or give --against."
            )
        views = View("text", first, "text"), View("pictures", first, "pictures")
    else:
        firsts = Word.readings(model, word, pos, wanted)
        if other is None:
            first = firsts[0]
            second = first.in_model(against or model)
        else:
            first, second = alike(firsts, Word.readings(against or model, other, pos, wanted))
        for one in {first.note: first, second.note: second}.values():
            _said(one)
        if first.pos != firsts[0].pos:
            notice(f'"{word}" is read as {first.label}, to suit "{other}".')
        if against is None and first == second:
            notice(f'"{word}" and "{other}" are both read as {first.label}.')
        elif first.relation != second.relation:
            slots = (f'"{one.name}" in {one.relation or wanted or OBJ}' for one in (first, second))
            notice(f"The partners of {' are set beside those of '.join(slots)}.")
        if against is None:
            views = View(first.name, first), View(second.name, second)
        else:
            views = (
                View(f"{first.name} in this model", first),
                View(f"{second.name} in the other", second),
            )
    return comparison_results(comparison.compare(*views, wanted, top))
