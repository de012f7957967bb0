"""Fit the weights of `metaphoricity` and of paraphrase's `blend` on MUNCH, and save them."""

import numpy as np
from common import GOLD
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, logsumexp

import groundlex
from groundlex._metaphor import metaphoricity, paraphrasing, table
from groundlex._preferences.pair_table import PairTable
from groundlex._relations.relation import OBJ, SUBJ
from groundlex._tables.header import Choices, Column
from groundlex._weights import save_fitted

SET = "paraphrase/munch-dev"
FOLDS = 4


def read_metaphors(model):
    """Return the uses that the model knows, the paraphrases of each, and the number of rows."""
    columns = [*table.COLUMNS, Column("paraphrases")]
    pairs = PairTable.read(model, GOLD / f"{SET}.tsv", columns, Choices(), None)
    paraphrases = pairs.table.words("paraphrases").str.split(";")
    uses, answers = [], []
    for use, words in zip(table.uses(model, pairs)[0], paraphrases, strict=True):
        if use:
            uses.append(use)
            answers.append(model.vocabulary.exactly(words, "v"))
    return uses, answers, len(paraphrases)


def save(name, names, weights, chosen):
    rounded = zip(names, weights.round(2).tolist(), strict=True)
    free = {feature: weight for feature, weight in rounded if feature not in chosen}
    save_fitted(name, free, tuner="benchmarks/tune_metaphor.py", sets=[SET])


def contrasted_pairs(model, uses, answers):
    """Return groups of (relation, verb, noun).

    MUNCH has only metaphors. Against them stand their literal paraphrases, the same verbs' pairs
    in captions, and pairs drawn from text, which are mostly literal.
    """
    groups = {"metaphor": [], "paraphrase": [], "caption": [], "text": []}
    for use, literal in zip(uses, answers, strict=True):
        [(relation, noun)] = use.arguments
        groups["metaphor"].append((relation, use.verb, noun))
        groups["paraphrase"] += [(relation, verb, noun) for verb in literal if verb >= 0]
        pairs = model.pairs(relation)
        _, places = pairs.of_predicates(np.array([use.verb]))
        commonest = places[np.argsort(-pairs.pictures[places])[:3]]
        pictured = pairs.arguments[commonest[pairs.pictures[commonest] > 1]]
        groups["caption"] += [(relation, use.verb, noun) for noun in pictured]
    random = np.random.default_rng(0)
    for relation in (OBJ, SUBJ):
        pairs = model.pairs(relation)
        for place in random.choice(len(pairs.keys), 2000, p=pairs.text / pairs.text.sum()):
            groups["text"].append((relation, pairs.predicates[place], pairs.arguments[place]))
    return groups


def fit_metaphoricity(model, uses, answers):
    blocks, labels, shares = [], [], []
    for name, group in contrasted_pairs(model, uses, answers).items():
        for relation in sorted({row[0] for row in group}):
            verbs, nouns = np.array([row[1:] for row in group if row[0] == relation]).T
            features = metaphoricity.features(model, relation, verbs, nouns)
            blocks.append(np.stack(list(features.values()), axis=1))
            labels += [name == "metaphor"] * len(verbs)
            # The metaphors weigh as much as the three literal groups together.
            shares += [(3 if name == "metaphor" else 1) / len(group)] * len(verbs)
    x, y, shares = np.nan_to_num(np.concatenate(blocks)), np.array(labels), np.array(shares)

    def loss(w):
        return shares @ (np.logaddexp(0, x @ w) - y * (x @ w)) + 0.002 * w[1:] @ w[1:]

    limits = {"constant": (None, None)} | pinned(metaphoricity.CHOSEN)
    bounds = [limits.get(name, (0, None)) for name in features]
    weights = minimize(loss, np.zeros(len(features)), bounds=bounds).x
    print(f"Metaphors above 0.5: {np.mean(expit(x[y] @ weights) > 0.5):.2f}")
    save("metaphoricity", features, weights, metaphoricity.CHOSEN)


def pinned(chosen):
    return {name: (weight, weight) for name, weight in chosen.items()}


def fit_ranking(names, x, right):
    """Return the weights under which the right candidates are likeliest, one and all."""
    answerable = right.any(axis=1)
    x, right = x[answerable], right[answerable]

    def loss(w):
        chance = log_softmax(x @ w, axis=1)
        each = (chance * right).sum(axis=1) / right.sum(axis=1)
        return -(each + logsumexp(chance, b=right, axis=1)).sum() + 0.3 * w @ w

    limits = pinned(paraphrasing.CHOSEN)
    bounds = [limits.get(name, (None, None)) for name in names]
    return minimize(loss, np.zeros(len(names)), bounds=bounds).x


def fit_paraphrase(model, uses, answers, rows):
    for _ in range(2):  # The shortlists depend on the weights.
        candidates, evidence = paraphrasing.shortlists(model, uses)
        x = np.stack(list(evidence.values()), axis=2).astype(float)
        right = np.array(list(map(np.isin, candidates, answers, strict=True)))
        save("paraphrase", evidence, fit_ranking(evidence, x, right), paraphrasing.CHOSEN)
    folds, merit = np.array([use.verb % FOLDS for use in uses]), np.zeros(right.shape)
    for fold in range(FOLDS):
        held = folds == fold
        merit[held] = x[held] @ fit_ranking(evidence, x[~held], right[~held])
    top = np.take_along_axis(right, np.argsort(-merit, axis=1), axis=1)[:, :10]
    reciprocal_ranks = top.any(axis=1) / (top.argmax(axis=1) + 1)
    print(f"MRR@10, cross-validated by verb: {reciprocal_ranks.sum() / rows:.3f}")


def main():
    model = groundlex.load().preferences
    uses, answers, rows = read_metaphors(model)
    fit_metaphoricity(model, uses, answers)
    fit_paraphrase(model, uses, answers, rows)


if __name__ == "__main__":
    main()
