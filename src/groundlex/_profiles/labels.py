"""Relations in plain words."""

from groundlex._relations.relation import Relation, Role

# For each family: what the partners are as dependents, and as heads.
_LABELS = {
    "subj": ("subjects of {}", "verbs with {} as subject"),
    "obj": ("objects of {}", "verbs with {} as object"),
    "iobj": ("indirect objects of {}", "verbs with {} as indirect object"),
    "amod": ("adjectives before {}", "nouns after {}"),
    "compound": ("nouns before {}", "nouns after {}"),
    "pred": ("{} is …", "… is {}"),
    "advmod": ("adverbs with {}", "words that go with {}"),
    "xcomp": ("verbs after {}", "verbs before {}"),
    "conj": ("{} and/or …", "… and/or {}"),
    "cooc": ("things tagged on photos with {}", "actions tagged on photos with {}"),
    "obl": ("{} {by} …", "verb … {by} {}"),
    "nmod": ("{} {by} …", "… {by} {}"),
}
_CASES = {
    "nom": "nominative", "acc": "accusative", "gen": "genitive", "dat": "dative",
    "ins": "instrumental", "loc": "locative", "abl": "ablative", "ade": "adessive",
    "all": "allative", "ela": "elative", "ess": "essive", "ill": "illative", "ine": "inessive",
    "par": "partitive", "tra": "translative",
}  # fmt: skip


def label(relation: Relation, role: Role | str, lemma: str) -> str:
    """Say what a word's partners are, where they have this ``role`` in a relation."""
    is_head = role == "head"
    if case := _CASES.get(relation.preposition):
        return f"words with {lemma} in the {case}" if is_head else f"{case}s with {lemma}"
    return _LABELS[relation.family][is_head].format(lemma, by=relation.preposition)
