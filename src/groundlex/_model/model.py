"""``Model``: every query. Slow parts of the package are imported by the query that needs them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, overload

from groundlex._errors import InputError
from groundlex._jobs.backed import FolderBacked
from groundlex._languages.generic import Language
from groundlex._languages.registry import DEFAULT, language_named
from groundlex._model import preference_queries as queries
from groundlex._model.records import Composition, Event, Paraphrase, Score
from groundlex._outputs import PathLike
from groundlex._preferences.pair_reading import with_vectors
from groundlex._preferences.pair_table import PairTable
from groundlex._preferences.parts import MODEL
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.properties import BUILT_IN, Properties
from groundlex._relations.columns import PAIR_COLUMNS
from groundlex._store import Folder
from groundlex._tables.header import Choices
from groundlex._tables.reading import TableLike, read_table
from groundlex._tables.results import Results
lazy from groundlex._compose import table as compounds
lazy from groundlex._compose.examples import Corpus
lazy from groundlex._compose.scorer import Scorer
lazy from groundlex._corpus.readers.chunks import Reading
lazy from groundlex._corpus.readers.folders import Paths, find_files
lazy from groundlex._events import table as events
lazy from groundlex._jobs.shards import Workers
lazy from groundlex._metaphor import checking
lazy from groundlex._metaphor import table as metaphors
lazy from groundlex._model import profile_queries as profiles
lazy from groundlex._model import stimulus_queries as stimuli
lazy from groundlex._render.flags import flag_results
lazy from groundlex._stimuli.design import Design, Words
lazy from groundlex._stimuli.methods import about_model
lazy from groundlex._stimuli.stimuli import Stimuli
lazy from groundlex._stimuli.typed_verbs import typed_verbs
lazy from groundlex._tags import senses
lazy from groundlex._vectors.reading import VectorsLike

type Columns = Mapping[str, str | None] | None
"""The user's own name for the column of each role, such as ``{"head": "Verb"}``."""


def load(path: PathLike | Model | None = None, *, lang: str | None = None) -> Model:
    """Open a saved model, or else the one that is bundled for a language (by default English)."""
    if path is None or (path == "bundled" and not Path("bundled").exists()):
        return _bundled(language_named(lang or DEFAULT))
    model = path if isinstance(path, Model) else Model.load(path)
    if lang and (wanted := language_named(lang).code) != model.lang:
        raise InputError(
            f'That model is for "{model.lang}", not "{wanted}". '
            "Leave out --lang, or give a model of that language."
        )
    return model


@cache
def _bundled(language: Language) -> Model:
    if not (path := language.bundled("model")):
        raise InputError(
            f'No model is bundled for "{language.code}". Make one with groundlex train.'
        )
    return Model.load(path)


class Model(FolderBacked):
    """Queries about one item return a record. With ``input``, a table or a list of rows, they
    return ``Results``: the user's rows, with our columns added. ``columns`` names the user's column
    for a role, ``ignore_columns`` those to leave alone, and ``sheet`` a workbook's sheet.
    Where neither the table nor ``relation`` gives one, the relation is ``obj``.
    """

    kind = MODEL

    def __init__(self, folder: Folder) -> None:
        super().__init__(folder)
        self.preferences = Preferences(folder)

    def __repr__(self) -> str:
        return f"<Model: {self.lang}, {len(self.preferences.vocabulary):,} words>"

    @property
    def lang(self) -> str:
        return self.preferences.language.code

    @overload
    def score(self, head: str, dependent: str, relation: str = ..., **options: Any) -> Score: ...
    @overload
    def score(self, *, input: TableLike, **options: Any) -> Results: ...
    def score(  # type: ignore[misc]
        self,
        head: str | None = None,
        dependent: str | None = None,
        relation: str | None = None,
        *,
        input: TableLike | None = None,
        columns: Columns = None,
        sheet: str | None = None,
        ignore_columns: str | Sequence[str] = (),
        method: str = "blend",
        weight: float | str | None = None,
        explain: bool = False,
        properties: bool = False,
        norms: TableLike | None = None,
        norms_sheet: str | None = None,
        text_vectors: VectorsLike | None = None,
    ) -> Score | Results:
        """Say how plausible a pair is. For ``amod`` and ``compound`` the noun is the head.

        ``weight`` is the share of text in ``isp``, or "predicate". ``explain`` adds what each
        source gave to the log odds of ``blend``. ``properties`` adds each word's Zipf frequency,
        length and concreteness, and ``norms`` the columns of that table. ``text_vectors`` place
        words that the model lacks.
        """
        typed = [{"head": head, "dependent": dependent}]
        rows = _rows(input, "a head and a dependent", (head, dependent), typed)
        choices = Choices.of(columns, sheet, ignore_columns)
        pairs = PairTable.read(self.preferences, rows, PAIR_COLUMNS, choices, relation)
        heads, dependents = map(pairs.table.words, ("head", "dependent"))
        known = with_vectors(self.preferences, text_vectors, heads, dependents, pairs.relations)
        word_properties = queries.properties_of(known, norms, columns, norms_sheet)
        results = queries.score(
            known,
            pairs,
            method,
            weight,
            word_properties,
            built_in=properties,
            explain=explain,
        ).made_from(norms, text_vectors)
        return Score.of(results) if input is None else results

    @overload
    def event(self, sentence: str, **options: Any) -> Event: ...
    @overload
    def event(self, *, verb: str, **options: Any) -> Event: ...
    @overload
    def event(self, sentence: Sequence[str] | None = ..., **options: Any) -> Results: ...
    def event(  # type: ignore[misc]
        self,
        sentence: str | Sequence[str] | None = None,
        *,
        verb: str | None = None,
        subject: str | None = None,
        object: str | None = None,
        oblique: str | Sequence[str] = (),
        input: TableLike | None = None,
        columns: Columns = None,
        sheet: str | None = None,
        ignore_columns: str | Sequence[str] = (),
        method: str = "blend",
        parser: str | None = None,
        jobs: int | None = None,
        text_vectors: VectorsLike | None = None,
    ) -> Event | Results:
        """Say how plausible an event is, and which of its arguments fits least.

        Give a sentence or several, or a ``verb`` with any of ``subject``, ``object`` and
        ``oblique``. An oblique has its preposition ("with a knife"), and there may be several.
        """
        typed = events.typed_rows(sentence, verb, subject, object, oblique)
        rows = _rows(input, "sentences or a verb with its arguments", (typed or None,), typed)
        read = events.read_events(rows, Choices.of(columns, sheet, ignore_columns))
        options = events.Options(method, parser, jobs, text_vectors)
        results = events.event(self.preferences, read, options).made_from(text_vectors)
        return Event.of(results) if isinstance(sentence, str) or verb is not None else results

    def prefs(
        self,
        word: str,
        relation: str | None = None,
        *,
        pos: str | None = None,
        method: str = "blend",
        weight: float | str | None = None,
        top: int = 10,
        inferred: bool = False,
        sort: str | None = None,
    ) -> Results:
        """List the ``top`` words (or, for the paper's methods, classes) in each relation.

        ``sort`` is salience (the default), count, logdice or plausibility. Only attested words are
        listed, unless ``inferred`` asks for the likeliest others too.
        """
        asked = profiles.listing(self.preferences, top, sort, method, weight, inferred=inferred)
        return profiles.prefs(self.preferences, word, relation, pos, asked)

    def uses(self, word: str, *, pos: str | None = None, top: int = 10) -> Results:
        """Group a word's partners by meaning. Each group is pictured, figurative or literal."""
        return profiles.uses(self.preferences, word, pos, top)

    def similar(self, word: str, *, pos: str | None = None, top: int = 10) -> Results:
        """List the words of the same part of speech that are nearest in meaning."""
        return profiles.similar(self.preferences, word, pos, top)

    def compare(
        self,
        word: str,
        other: str | None = None,
        relation: str | None = None,
        *,
        against: PathLike | Model | None = None,
        pos: str | None = None,
        top: int = 10,
    ) -> Results:
        """Compare two words, one word in two models, or else one word in text and in pictures."""
        second = (
            None
            if against is None
            else load(against, lang=self.lang if against == "bundled" else None).preferences
        )
        return profiles.compare(self.preferences, word, other, second, relation, pos, top)

    def examples(
        self,
        head: str,
        dependent: str | None = None,
        relation: str | None = None,
        *,
        pos: str | None = None,
        top: int = 10,
    ) -> Results:
        """Return sentences for a word or a pair, best first, if the model kept any."""
        return profiles.examples(self.preferences, head, dependent, relation, pos, top)

    def classes(self) -> Results:
        """List the noun classes, each with the ``members`` that it was made from."""
        return queries.classes(self.preferences)

    def match(
        self,
        verb: str | Sequence[str] | None = None,
        relation: str | None = None,
        *,
        input: TableLike | None = None,
        columns: Columns = None,
        sheet: str | None = None,
        ignore_columns: str | Sequence[str] = (),
        on: str | Sequence[str] = ("frequency", "length"),
        norms: TableLike | None = None,
        norms_sheet: str | None = None,
        conditions: int | Words = 2,
        design: str = "matched",
        tolerance: Words | Mapping[str, float] = (),
        subject: Words = (),
        object: Words = (),
        per_verb: int = 1,
        frame: str | None = None,
        pin: Words = (),
        ban: Words = (),
        candidates: int = 3,
        offensive: bool = False,
        seed: int = 0,
    ) -> Stimuli:
        """Make an item for each verb: a noun and a sentence for each of the ``conditions``.

        An item's nouns are alike in the properties ``on``, within any ``tolerance``. The ``design``
        is matched, crossed or reversed. ``pin`` is like "eat:plausible=apple", and ``ban`` like
        "apple" or "eat:apple". The result has the balance, the lists and a paragraph of methods.
        """
        verbs = typed_verbs(self.preferences, () if verb is None else verb)
        rows = _rows(input, "a verb", (verbs or None,), [{"verb": word} for word in verbs])
        model, choices = self.preferences, Choices.of(columns, sheet, ignore_columns)
        properties = queries.properties_of(model, norms, columns, norms_sheet)
        asked = Design.of(
            properties, design, conditions, on, tolerance, candidates, offensive, seed
        )
        pairs = stimuli.read_verbs(model, rows, choices, relation, asked, per_verb)
        typed = {"subject": subject, "object": object, "pin": pin, "ban": ban}
        about = about_model(self.folder, model.language)
        return stimuli.match(model, about, pairs, properties, asked, typed, frame).made_from(norms)

    def balance(
        self,
        input: TableLike,
        relation: str | None = None,
        *,
        columns: Columns = None,
        sheet: str | None = None,
        ignore_columns: str | Sequence[str] = (),
        conditions: Words = (),
        on: Words = BUILT_IN,
        norms: TableLike | None = None,
        norms_sheet: str | None = None,
    ) -> Stimuli:
        """Say how alike the conditions of your own set are, in the properties ``on``.

        The table has the columns ``condition`` and ``noun``, or one for each of ``conditions``.
        """
        model, choices = self.preferences, Choices.of(columns, sheet, ignore_columns)
        properties = queries.properties_of(model, norms, columns, norms_sheet)
        about = about_model(self.folder, model.language)
        found = stimuli.check_balance(
            model, about, input, choices, relation, properties, on, conditions
        )
        return found.made_from(norms)

    def senses(
        self,
        tags: Sequence[str] | Sequence[Sequence[str]] | None = None,
        *,
        input: PathLike | None = None,
        method: str = "context",
        encoding: str | None = None,
        input_format: str | None = None,
        column: str | None = None,
        jobs: int | None = None,
        scheduler: Any = None,
    ) -> Results:
        """Choose a WordNet sense for each tag: of one set, a list of sets, or a file's sets."""
        if not self.preferences.language.has_wordnet:
            raise InputError("senses rests on WordNet, so it reads English tags only.")
        _rows(input, "some tags", (tags or None,), [])
        if input is not None:
            reading = Reading(encoding, input_format, column)
            return senses.senses_of_file(
                os.fspath(input), method, reading, Workers(jobs, scheduler)
            )
        return senses.senses_of_lists(senses.as_sets(tags or ()), method)

    @overload
    def paraphrase(
        self, verb: str, noun: str | None = ..., relation: str = ..., **options: Any
    ) -> Paraphrase: ...
    @overload
    def paraphrase(self, *, input: TableLike, **options: Any) -> Results: ...
    def paraphrase(  # type: ignore[misc]
        self,
        verb: str | None = None,
        noun: str | None = None,
        relation: str | None = None,
        *,
        subject: str | None = None,
        input: TableLike | None = None,
        columns: Columns = None,
        sheet: str | None = None,
        ignore_columns: str | Sequence[str] = (),
        method: str = "blend",
        top: int = 10,
    ) -> Paraphrase | Results:
        """Suggest literal verbs for a verb with its noun, its ``subject`` or both.

        For an adjective, give the noun first and the relation ``amod``, as for ``score``. With no
        ``relation``, the words may also come as they are spoken, in two texts or in one.
        """
        typed = metaphors.one_row(self.preferences, verb, noun, subject, relation)
        rows = _rows(input, "a verb and a noun", (verb, typed["noun"]), [typed])
        choices = Choices.of(columns, sheet, ignore_columns)
        pairs = metaphors.read_metaphors(self.preferences, rows, choices, relation)
        if not isinstance(pairs, PairTable):
            return metaphors.of_phrases(self.preferences, pairs, method, top)
        results = metaphors.paraphrase(self.preferences, pairs, method, top)
        return Paraphrase.of(results) if input is None else results

    def check(
        self,
        paths: Paths = None,
        *,
        text: str | None = None,
        all: bool = False,
        parser: str | None = None,
        encoding: str | None = None,
        input_format: str | None = None,
        column: str | None = None,
        jobs: int | None = None,
    ) -> Results:
        """List the implausible and the figurative words in files, or in a ``text``.

        With ``all``, each verb and adjective has a row, flagged or not.
        """
        if (paths is None) == (text is None):
            raise InputError("Give either files or a text to check.")
        if text is not None:
            return flag_results(checking.check_text(self.preferences, text, parser, every=all))
        reading = Reading(encoding, input_format, column)
        return flag_results(
            checking.check_files(self.preferences, paths, parser, reading, jobs, every=all)
        )

    @overload
    def compose(self, expression: str, **options: Any) -> Composition: ...
    @overload
    def compose(self, expression: Sequence[str] | None = ..., **options: Any) -> Results: ...
    def compose(  # type: ignore[misc]
        self,
        expression: str | Sequence[str] | None = None,
        *,
        input: TableLike | None = None,
        columns: Columns = None,
        sheet: str | None = None,
        ignore_columns: str | Sequence[str] = (),
        lang: str | None = None,
        method: str = "blend",
        text_vectors: VectorsLike | None = None,
        image_vectors: VectorsLike | None = None,
        filter: str | Sequence[str] = (),
        threshold: float | None = None,
        norms: TableLike | None = None,
        norms_sheet: str | None = None,
        encoder: str | None = None,
        text: Paths = None,
        encoding: str | None = None,
        input_format: str | None = None,
        column: str | None = None,
        properties: bool = False,
    ) -> Composition | Results:
        """Say how far a compound or particle verb means what its parts mean.

        ``filter`` names any of dispersion, imageability (from ``norms``), clustering and
        components. ``encoder`` names a vision-language model for expressions that the bundle lacks.
        ``text`` names files in which the expressions are used, to learn them from.
        """
        listed = [expression] if isinstance(expression, str) else list(expression or ())
        rows = _rows(input, "an expression", (listed or None,), listed)
        scorer, word_properties = compose_scorer(
            self,
            lang,
            method,
            text_vectors,
            image_vectors,
            filter,
            threshold,
            norms,
            encoder,
            columns,
            norms_sheet,
        )
        expressions = read_table(
            rows, compounds.COLUMNS, Choices.of(columns, sheet, ignore_columns)
        )
        corpus = Corpus(find_files(text), Reading(encoding, input_format, column)) if text else None
        results = compounds.compose(
            scorer,
            expressions,
            word_properties,
            corpus,
            built_in=properties,
            is_typed=input is None,
        ).made_from(norms, text_vectors, image_vectors, corpus and corpus.found.files)
        return Composition.of(results) if isinstance(expression, str) else results


def _rows(
    input: TableLike | None, what: str, words: tuple[Any, ...], typed: TableLike
) -> TableLike:
    """Return the table or else the typed rows, and insist on exactly one of the two."""
    if input is None and None not in words:
        return typed
    if input is not None and all(word is None for word in words):
        return input
    raise InputError(f"Give either {what}, or a table with --input.")


def compose_scorer(
    model: Model,
    lang: str | None,
    method: str,
    text_vectors: VectorsLike | None,
    image_vectors: VectorsLike | None,
    filters: str | Sequence[str],
    threshold: float | None,
    norms: TableLike | None,
    encoder: str | None,
    columns: Columns,
    norms_sheet: str | None,
) -> tuple[Scorer, Properties]:
    """Return a scorer and the words' properties, which a model gives only in its own language."""
    language = language_named(lang or model.lang)
    if language.code != model.lang and language.bundled("model"):
        model = _bundled(language)
    properties = queries.properties_of(model.preferences, norms, columns, norms_sheet)
    scorer = Scorer.of(
        language,
        method,
        text_vectors,
        image_vectors,
        filters,
        threshold,
        properties.norms,
        encoder,
    )
    same_language = language.code == model.lang
    return scorer, properties if same_language else replace(properties, model=None)
