"""Words as people type them. `inflections` needs the package lemminflect."""

import polars as pl
from common import labels, main, show

import groundlex

model = groundlex.load()
COMMONEST = 5000


def listed_forms(pos, tag):
    """Return each form that lemminflect's dictionary has for the commonest words."""
    from lemminflect import getAllInflections

    vocabulary = model.preferences.vocabulary
    lemmas = (vocabulary.listed[number] for number in vocabulary.span(pos)[:COMMONEST])
    return {
        (form, lemma)
        for lemma in lemmas
        for forms in getAllInflections(lemma, tag).values()
        for form in forms
        if form != lemma
    }


def inflections():
    """Another lemma is likelier if it is commoner, and the dictionary gives it this form too."""
    from lemminflect import getAllLemmas

    vocabulary, rows, misses = model.preferences.vocabulary, [], []
    for pos, tag in {"n": "NOUN", "v": "VERB"}.items():
        forms, lemmas = zip(*sorted(listed_forms(pos, tag)), strict=True)
        readings = model.preferences.reader.many(pl.Series(forms), [pos])
        found = readings.likeliest
        wanted = vocabulary.exactly(pl.Series(lemmas), pos)
        own = likelier = 0
        for form, lemma, ours, theirs in zip(forms, lemmas, found, wanted, strict=True):
            word = vocabulary.listed[ours] if ours >= 0 else None
            possible = {form, *getAllLemmas(form, tag).get(tag, ())}
            # A word that is typed as it is needs to beat only this one form of the other.
            share = 0.25 if word == form else 1
            is_commoner = vocabulary.frequency[ours] >= share * vocabulary.frequency[theirs]
            if ours == theirs:
                own += 1
            elif word in possible and is_commoner:
                likelier += 1
            else:
                misses.append({"form": form, "lemma": lemma, "found": word})
        shares = {"its lemma": own / len(forms), "or a likelier": (own + likelier) / len(forms)}
        rows.append({"words": tag.lower(), "forms": len(forms)} | shares)
    show("Forms that find neither", misses)
    show(f"Inflected forms of the {COMMONEST:,} commonest nouns and verbs", rows)


def phrases():
    """The labels are model-labelled. A phrase without a score counts as one below .5."""
    figures = {
        "phrases": pl.len(),
        "scored": pl.col("score").is_not_null().mean(),
        "at .5 or more": (pl.col("score") >= 0.5).fill_null(False).mean(),
    }
    for name in ("phrases-report", "phrases-rare", "phrases-tune", "near-misses-tune"):
        rows = model.score(input=labels(name)).frame
        show(name, rows.group_by("plausible").agg(**figures).sort("plausible", descending=True))


if __name__ == "__main__":
    main(inflections, phrases)
