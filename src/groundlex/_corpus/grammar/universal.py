"""From any scheme's trees to UD-style ones, in which content words are the heads.

The steps go by structure, not by the scheme's name, and leave a UD tree as it is.
"""

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._corpus.grammar.prepositions import lower_prepositions
from groundlex._corpus.grammar.tagsets import (
    UNIVERSAL_TAGS,
    Label,
    Pos,
    is_inflected,
    label_of,
    pos_of,
)
from groundlex._corpus.grammar.tree import NONE, Tree, coded
from groundlex._languages.generic import GrammarWords, Language

_WORDNET_POS = {Pos.NOUN: "n", Pos.VERB: "v", Pos.AUX: "v", Pos.ADJ: "a", Pos.ADV: "r"}
_AUXILIARY_DEPTH = 4


def universal(tokens: pl.DataFrame, language: Language) -> Tree:
    """Convert tokens as ``doc_tokens`` gives them."""
    pos_serves = pl.col("pos").is_in(UNIVERSAL_TAGS) | (pl.col("tag") == "")
    tags = tokens.select(pl.when(pos_serves).then("pos").otherwise("tag")).to_series()
    pos = coded(tags, pos_of)
    is_pronoun = tokens["form"].is_in(language.grammar.pronoun_forms).to_numpy()
    pos[:-1][is_pronoun] = Pos.PRON
    relative = tokens["head"].to_numpy()
    heads = np.where(relative == 0, NONE, np.arange(len(relative)) + relative)
    tree = Tree(
        _with_lemmas(tokens, pos[:-1], language),
        head=np.append(heads, NONE),
        label=coded(tokens["label"], label_of),
        pos=pos,
    )
    _lower_conjunctions(tree)
    _lower_auxiliaries(tree, language.grammar)
    lower_prepositions(tree, language.grammar)
    _name_modifiers(tree)
    _name_adverbs(tree)
    _mark_passives(tree, language.grammar)
    # Of two objects, RASP calls the first direct.
    has_second_object = tree.has_child(tree.among("label", "obj2"))
    tree.label[tree.among("label", "dobj") & has_second_object[tree.head]] = Label.IOBJ
    return tree


def _with_lemmas(tokens: pl.DataFrame, pos: Array, language: Language) -> pl.DataFrame:
    """Give every token a lemma, in the letter case that the language's lemmas have."""
    tokens = tokens.with_columns(kind=pos)
    lacking, stand_in = pl.col("lemma").is_in(["", "_", "--"]), pl.col("form")
    if language.lemmatises_by_tag:
        key = ["form", "tag", "kind"]
        content_words = tokens.filter(lacking & pl.col("kind").is_in(list(_WORDNET_POS)))
        if content_words.height:
            lemmas = _lemmatised(content_words.select(key).unique(), language)
            tokens = tokens.join(lemmas, on=key, how="left", maintain_order="left")
            stand_in = pl.coalesce("looked_up", "form")
    lemma = pl.when(lacking).then(stand_in).otherwise("lemma")
    is_noun = pl.col("kind").is_in([Pos.NOUN, Pos.PROPN])
    tokens = tokens.with_columns(lemma=language.as_parsed(lemma, is_noun))
    return tokens.drop("kind", "looked_up", strict=False)


def _lemmatised(forms: pl.DataFrame, language: Language) -> pl.DataFrame:
    inflected = {tag: is_inflected(tag) for tag in forms["tag"].unique()}
    lemmas = [
        language.lemma(form, _WORDNET_POS[kind], inflected[tag])
        for form, tag, kind in forms.iter_rows()
    ]
    return forms.with_columns(looked_up=pl.Series(lemmas))


def _lower_conjunctions(tree: Tree) -> None:
    conjunct = tree.has(Label.CONJ) & tree.is_(Pos.CCONJ)[tree.head]
    # TIGER hangs the conjunction between two conjuncts; RASP puts it above them all.
    between = conjunct & tree.has(Label.CC)[tree.head]
    tree.head[between] = tree.head[tree.head[between]]
    first = tree.child(conjunct & ~between & ~tree.has(Label.CONJ)[tree.head])
    tree.promote(first[first != NONE], Label.CC)


def _lower_auxiliaries(tree: Tree, words: GrammarWords) -> None:
    verbal = tree.is_(Pos.VERB, Pos.AUX)
    if tree.has(Label.CHAIN).any():
        auxiliary = tree.is_(Pos.AUX) | tree.among("lemma", *words.auxiliaries)
        passive = tree.among("lemma", *words.passive_auxiliaries)
        # As in "soll gemacht worden sein", from the main verb upwards.
        for _ in range(_AUXILIARY_DEPTH):
            governed = tree.child(tree.has(Label.CHAIN) & verbal & auxiliary[tree.head])
            lowest = governed[(governed != NONE) & (governed[governed] == NONE)]
            is_passive = passive[tree.head[lowest]] & tree.participle[lowest]
            tree.promote(lowest, np.where(is_passive, Label.AUX_PASS, Label.AUX))
        chained = tree.has(Label.CHAIN)
        infinitive = tree.among("tag", "VVINF", "VVIZU", "VB", "VV")
        tree.label[chained] = np.where(infinitive[chained], Label.XCOMP, Label.CCOMP)
    tree.pos[verbal & tree.has(Label.AUX, Label.AUX_PASS)] = Pos.AUX


def _name_adverbs(tree: Tree) -> None:
    """Where one tag serves both, as in "läuft schnell" and "ist schnell", the use decides."""
    modifier = tree.has(Label.MOD) & tree.is_(Pos.ADV, Pos.ADJ)
    tree.label[modifier & tree.is_(Pos.VERB, Pos.ADJ, Pos.ADV)[tree.head]] = Label.ADVMOD
    either = tree.among("tag", "ADJD")
    tree.pos[tree.has(Label.ADVMOD) & either] = Pos.ADV
    predicate = tree.has(Label.PREDICATE)
    predicate |= tree.has(Label.CONJ) & predicate[tree.head]
    tree.pos[predicate & either] = Pos.ADJ


def _name_modifiers(tree: Tree) -> None:
    modifier = tree.has(Label.MOD, Label.KERNEL) & tree.is_(Pos.NOUN, Pos.PROPN)[tree.head]
    if not modifier.any():
        return
    before, verb = tree.index < tree.head, tree.is_(Pos.VERB)
    nonfinite = tree.gerund | tree.participle
    has_case = tree.has_child(tree.has(Label.CASE) | tree.among("tag", "POS", "$", "GE"))
    named = {
        Label.COMPOUND: tree.has(Label.MOD) & tree.is_(Pos.NOUN) & before & ~has_case,
        Label.AMOD: tree.is_(Pos.ADJ) | (verb & nonfinite & before),
        Label.ACL: verb & nonfinite & ~before,
        Label.RELCL: verb & ~before & tree.has_child(tree.has(Label.NSUBJ)),
    }
    for label, wanted in named.items():
        tree.label[modifier & wanted] = label


def _mark_passives(tree: Tree, words: GrammarWords) -> None:
    unmarked = tree.has(Label.AUX) & tree.among("lemma", *words.unmarked_passives)
    unmarked &= ~tree.among("form", *words.ambiguous_auxiliary_forms)
    tree.label[unmarked & tree.participle[tree.head]] = Label.AUX_PASS
    passive = tree.has_child(tree.has(Label.AUX_PASS))
    tree.label[tree.has(Label.NSUBJ) & passive[tree.head]] = Label.NSUBJ_PASS
