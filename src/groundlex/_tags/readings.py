"""The entries of the lexicon that a tag may stand for."""

import polars as pl

from groundlex._lexicon.morphology import entries_of
from groundlex._lexicon.wordnet import lexicon


def normalised(tags: pl.Expr) -> pl.Expr:
    return tags.str.to_lowercase().str.replace_all(r"[\s_]+", " ").str.strip_chars("# ")


def readings(forms: pl.Series) -> pl.DataFrame:
    """Return a row for each ``entry`` of each normalised ``form``, with the form's ``place``."""
    exact = entries_of(forms, lexicon().entries.with_row_index("entry"))
    # Flickr strips the spaces from "rock climbing".
    rest = forms.to_frame("form").with_row_index("place").join(exact, on="place", how="anti")
    closed = entries_of(rest["form"].str.replace_all("[ -]", ""), lexicon().closed_entries)
    closed = closed.with_columns(place=rest["place"].gather(closed["place"]))
    both = pl.concat([exact, closed]).unique(["place", "entry"]).sort("place", "entry")
    return both.select("place", "entry", "inflected", form=forms.gather(both["place"]))
