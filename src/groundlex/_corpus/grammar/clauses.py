"""The subjects and objects that a tree leaves unsaid."""

import numpy as np

from groundlex._corpus.grammar.tagsets import RELATIVES, Label, Pos
from groundlex._corpus.grammar.tree import NONE, Tree
from groundlex._languages.generic import GrammarWords

DEPTH = 6  # How far arguments are handed along chains of conjuncts and infinitives.
_ADJACENT = 2  # Tokens from one verb to the next, with only a conjunction between them.


class Clauses:
    """The subject and object of each verb or adjective, stated or understood."""

    def __init__(self, tree: Tree, words: GrammarWords) -> None:
        self._tree, self._words = tree, words
        self.subject = tree.child(tree.has(Label.NSUBJ, Label.NSUBJ_PASS))
        self.object = tree.child(tree.has(Label.OBJ) & ~tree.is_(Pos.VERB))
        self.passive = tree.has_child(tree.has(Label.NSUBJ_PASS, Label.AUX_PASS))
        self.referent = tree.index.copy()
        self._bare = ~tree.has_child(tree.has(Label.AUX, Label.AUX_PASS, Label.MARK))
        self._relative_clauses()
        self._participles()
        self._shared_objects()
        self._understood_subjects()
        self.patient = np.where(self.passive, self.subject, NONE)

    def _relative_clauses(self) -> None:
        tree, clause = self._tree, self._tree.has(Label.RELCL)
        by_lemma = tree.among("lemma", *self._words.relative_pronouns)
        pronoun = tree.among("tag", *RELATIVES) | (by_lemma & ~tree.has(Label.MARK, Label.OTHER))
        pronoun &= clause[tree.head]
        self.referent[pronoun] = tree.head[tree.head[pronoun]]
        # "The book she read": with nothing else to fill the gap, the noun is the object.
        wh_word = tree.among("tag", "WRB", "WP$", "PWAV", "PRELAT", *RELATIVES)
        stranded = tree.is_(Pos.ADP) & ~tree.has(Label.PRT, Label.MARK)
        complement = tree.has(Label.XCOMP, Label.CCOMP)
        other_gap = pronoun | wh_word | tree.has_child(wh_word) | stranded | complement
        gap = clause & (self.subject != NONE) & (self.object == NONE) & ~self.passive
        adverbial = tree.among("lemma", *self._words.adverbial_nouns)
        gap &= ~tree.has_child(other_gap) & ~adverbial[tree.head]
        self.object[gap] = tree.head[gap]

    def _participles(self) -> None:
        """Read "a man cutting bread" and "a car parked outside" as clauses."""
        tree = self._tree
        reduced = tree.has(Label.ACL, Label.RELCL) & self._bare & (self.subject == NONE)
        reduced &= tree.gerund | tree.participle
        self.subject[reduced] = tree.head[reduced]
        # Parsers also give a participle a subject: "a car parked outside", "had her hair cut".
        caused = tree.has(Label.CCOMP) & tree.among("lemma", *self._words.causatives)[tree.head]
        untagged = caused & tree.among("form", *self._words.bare_participle_forms)
        past = (tree.participle & ~tree.has(Label.CONJ)) | untagged
        self.passive |= past & self._bare & (self.subject != NONE) & (self.object == NONE)

    def _shared_objects(self) -> None:
        """In "wash and cut the leeks", parsers give the object to one of the verbs."""
        tree = self._tree
        second = np.flatnonzero(tree.has(Label.CONJ) & tree.is_(Pos.VERB) & (self.subject == NONE))
        first = tree.head[second]
        adjacent = (first != NONE) & (second - first <= _ADJACENT) & ~self.passive[first]
        for giver, taker in ((first, second), (second, first)):
            shared = adjacent & (self.object[taker] == NONE) & (self.object[giver] > second)
            self.object[taker[shared]] = self.object[giver[shared]]

    def _understood_subjects(self) -> None:
        tree = self._tree
        lacking = tree.is_(Pos.VERB, Pos.AUX, Pos.ADJ) & (self.subject == NONE)
        conjunct = np.flatnonzero(lacking & tree.has(Label.CONJ))
        shares_voice = conjunct[tree.participle[conjunct] & self._bare[conjunct]]
        adjunct = tree.has(Label.ADVCL) & tree.gerund & self._bare
        tough = tree.among("lemma", *self._words.tough_adjectives)[tree.head]
        controlled = np.flatnonzero(lacking & tree.has(Label.XCOMP, Label.PREDICATE) & ~tough)
        heirs = np.concatenate([conjunct, np.flatnonzero(lacking & adjunct), controlled])
        # "She asked the boy to sing": where there is an object, it is the singer.
        controller = np.where(self.object != NONE, self.object, tree.child(tree.has(Label.IOBJ)))
        controller[tree.among("lemma", *self._words.subject_control)] = NONE
        self.subject[controlled] = controller[tree.head[controlled]]
        # "She had the car washed": with a participle, it is the patient.
        self.passive[controlled] |= (tree.participle & self._bare & (self.object == NONE))[
            controlled
        ]
        for _ in range(DEPTH):
            heirs = heirs[self.subject[heirs] == NONE]
            self.subject[heirs] = self.subject[tree.head[heirs]]
            self.passive[shares_voice] |= self.passive[tree.head[shares_voice]]
