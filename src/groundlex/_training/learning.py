"""From counts to the parts of a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl
from threadpoolctl import threadpool_limits

from groundlex._counts.counts import Counts
from groundlex._errors import InputError
from groundlex._jobs.progress import progress
from groundlex._jobs.shards import Workers, cores
from groundlex._languages.generic import Language
from groundlex._languages.registry import language_of
from groundlex._preferences.pairs import Pairs
from groundlex._preferences.parts import Learned, NounClasses
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import SOURCES, Vocabulary
from groundlex._relations.relation import PLAIN, Relation, named
from groundlex._training import adaptation, concreteness
from groundlex._training.classes import described, noun_classes
from groundlex._training.company import counted_company
from groundlex._training.familiarity import by_familiarity
from groundlex._training.latent import latent_model
from groundlex._training.open_words import open_words
from groundlex._training.placing import fields_of, kin_of, steadied_latent
from groundlex._training.teacher import Teachers
from groundlex._training.teaching import taught
from groundlex._vectors.reading import bundled_vectors
from groundlex._vectors.vectors import Vectors

_PREPOSITION_DOUBT = 10


@dataclass(frozen=True)
class Recipe:
    classes: int = 200
    class_features: str | None = None
    min_count: int = 1
    seed: int = 0
    teachers: Sequence[str] = ()
    base: Preferences | None = None
    workers: Workers = field(default_factory=Workers)
    vectors: Vectors | None = None


def learn(counts: Counts, recipe: Recipe) -> Learned:
    words, base = counts.words, recipe.base
    totals = {name: int(words.filter(source=name)["count"].sum()) for name in SOURCES}
    vocabulary = _vocabulary(words, language_of(counts.lang), recipe)
    if base:
        totals = {name: total + base.totals[name] for name, total in totals.items()}
    pairs = _numbered_pairs(counts.pairs_by_pos, vocabulary, recipe)
    modelled = {relation: found for relation, found in pairs.items() if relation.modelled}
    weight = adaptation.user_weight(modelled.values(), recipe.seed) if base else 1
    features = recipe.class_features or ("contexts" if totals["text"] else "visual")
    if recipe.teachers and not vocabulary.language.questions:
        raise InputError("--teacher has questions in English and German only. Leave it out.")
    inherited = adaptation.Inheritance(base, vocabulary) if base else None
    familiar = by_familiarity(vocabulary, recipe.vectors)
    # One thread, so that sums are taken in one order and the result is the same on any number.
    with threadpool_limits(1), progress("Learning", 4) as advance:
        classes = _classes(pairs, vocabulary, features, weight, recipe)
        advance(1)
        latent = latent_model(modelled, weight, recipe.seed) if modelled else None
        advance(1)
        vectors = recipe.vectors or bundled_vectors(vocabulary.language)
        kin = kin_of(vocabulary, familiar, latent, vectors, inherited.kin if inherited else None)
        latent = latent and steadied_latent(latent, modelled.values(), kin)
        advance(1)
        concrete = concreteness.estimate(vocabulary, modelled.values(), kin)
        company = counted_company(counts.clauses, vocabulary, recipe.seed, is_users=bool(base))
    teachers = inherited.teachers if inherited else {}
    company = inherited.company | company if inherited else company
    if recipe.teachers:
        # One process, with all the threads: a GPU, if there is one, is not shared well.
        workers, threads = Workers(1, recipe.workers.scheduler), cores(recipe.workers.jobs)
        asked = Teachers(recipe.teachers, vocabulary, familiar, workers, threads)
        teachers, between_nouns = taught(asked, recipe.seed)
        company |= between_nouns
    return Learned(
        vocabulary=vocabulary,
        totals=totals,
        pairs=pairs,
        user_weight=weight,
        classes=classes,
        class_features=features,
        concreteness=concrete,
        latent=latent,
        teachers=teachers,
        company=company,
        kin=kin,
        fields=fields_of(vocabulary, kin),
        examples=counts.examples_file,
    )


def _vocabulary(words: pl.DataFrame, language: Language, recipe: Recipe) -> Vocabulary:
    def learned(more: pl.DataFrame | None) -> Vocabulary:
        own = Vocabulary.learn(words, language, recipe.min_count, more)
        return own.added_to(recipe.base.vocabulary) if recipe.base else own

    counted = learned(None)
    return learned(open_words(counted, words, recipe.vectors)) if recipe.vectors else counted


def _numbered_pairs(
    counted: pl.DataFrame, vocabulary: Vocabulary, recipe: Recipe
) -> dict[Relation, Pairs]:
    """Return the pairs of each relation: the plain ones, then the prepositions, commonest first.

    Those that are not modelled come last, since the latent model numbers the others in turn.
    """
    count, in_text, is_users = pl.col("count"), pl.col("source") == "text", bool(recipe.base)
    rows = counted.select(
        "relation",
        "head",
        "dependent",
        "head_pos",
        text=count * in_text,
        pictures=count * ~in_text,
        users=count * is_users,
        users_pictures=count * ~in_text * is_users,
    )
    both_ways = rows.filter(
        pl.col("relation").is_in([one.name for one in PLAIN if one.is_symmetric])
    )
    rows = pl.concat([rows, both_ways.with_columns(head="dependent", dependent="head")])
    if recipe.base:
        rows = pl.concat([adaptation.base_pairs(recipe.base), rows])
    found = {
        named(name): Pairs.numbered(group, named(name), vocabulary)
        for (name,), group in rows.group_by("relation")
    }
    sizes = {relation: pairs.both.sum() for relation, pairs in found.items()}

    def place(relation: Relation) -> tuple[bool, int, int, Relation]:
        return (
            not relation.modelled,
            PLAIN.index(relation) if relation in PLAIN else len(PLAIN),
            -sizes[relation],
            relation,
        )

    # In a corpus large enough for a high minimum, parsers' slips make many a rare preposition.
    for_prepositions = 1 + _PREPOSITION_DOUBT * (recipe.min_count - 1)
    kept = [
        relation
        for relation, size in sizes.items()
        if size
        >= (recipe.min_count if relation.modelled or relation in PLAIN else for_prepositions)
    ]
    if not kept:
        raise InputError(
            f"No pair has two words that occur {recipe.min_count} times. Lower --min-count."
        )
    return {relation: found[relation] for relation in sorted(kept, key=place)}


def _classes(
    relations: Mapping[Relation, Pairs],
    vocabulary: Vocabulary,
    features: str,
    user_weight: int,
    recipe: Recipe,
) -> NounClasses:
    counts = described(relations, vocabulary, features, user_weight)
    if recipe.class_features and not counts.nnz:
        raise InputError(f"The sources give no {features} features. Leave out --class-features.")
    frequency = vocabulary.in_pictures if features == "visual" else vocabulary.in_text
    return NounClasses(*noun_classes(counts, frequency, recipe.classes, recipe.seed))
