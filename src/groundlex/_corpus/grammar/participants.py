"""Who and what takes part in each clause, names and pronouns too."""

import polars as pl

from groundlex._corpus.grammar.extraction import extract
from groundlex._corpus.grammar.sentences import Sentences
from groundlex._corpus.grammar.tagsets import Label, Pos
from groundlex._relations.relation import IOBJ, NMOD, OBJ, OBL, PRED, SUBJ


def participants(sentences: Sentences) -> pl.DataFrame:
    """Return the ``head`` and ``dependent`` of each argument, their tokens, and its ``relation``.

    The head is a verb, or under ``pred`` an adjective. ``whole`` is an established phrase that the
    noun heads, and ``content`` the noun after its *of*. ``host`` is the noun before an oblique,
    which that may describe instead; the oblique is ``loose`` if the parser thought so.
    """
    pairs, _ = extract(sentences, (SUBJ, OBJ, IOBJ, OBL, NMOD, PRED), pronouns=True)
    relation, tree = pl.col("relation"), sentences.tree
    of_verbs = _with_agents(pairs, sentences)
    said = pairs.filter(relation == PRED.name).rename(
        {"head": "dependent", "dependent": "head"}
        | {"head_token": "dependent_token", "dependent_token": "head_token"}
    )
    hosts = of_verbs.filter(
        relation.is_in([SUBJ.name, OBJ.name]), pl.col("dependent_token") > pl.col("head_token")
    ).select("head", "head_token", host="dependent", host_token="dependent_token")
    # Parsers often hang an instrument or a place on the noun before it.
    placing = [f"{NMOD}:{word}" for word in sentences.language.grammar.placing_prepositions]
    loose = pairs.filter(relation.is_in(placing)).select(
        relation.str.replace(NMOD.name, OBL.name),
        "dependent",
        "dependent_token",
        host_token="head_token",
        loose=True,
    )
    last_hosts = hosts.sort("host_token").unique("head_token", keep="last").drop("head")
    stated = of_verbs.join(last_hosts, on="head_token", how="left")
    found = pl.concat([stated, said, loose.join(hosts, on="host_token")], how="diagonal")
    wholes = sentences.wholes.select(dependent_token="token", whole="lemma")
    found = found.join(wholes, on="dependent_token", how="left")
    held = pairs.filter(relation == f"{NMOD}:{sentences.language.partitive}")
    held = held.filter(tree.is_(Pos.NOUN)[held["dependent_token"].to_numpy()])
    held = held.sort("dependent_token").select(dependent_token="head_token", content="dependent")
    found = found.join(
        held.unique("dependent_token", keep="first"), on="dependent_token", how="left"
    )
    # "The girl wanted to ride" is about riding.
    governs = tree.has_child(tree.has(Label.XCOMP) & tree.is_(Pos.VERB))
    is_alone = (relation == SUBJ.name).all().over("head_token")
    found = found.filter(~(is_alone & pl.Series(governs[found["head_token"].to_numpy()])))
    tokens = found["dependent_token"].to_numpy()
    written = sentences.tokens["form"].gather(tokens)
    forms = written.str.to_lowercase()
    # Taggers take a word that they have never met for a name.
    is_capital = (forms != written).to_numpy()
    has_article = tree.has_child(tree.among("tag", "DT", "PRP$", "ART"))
    follows_host = relation.str.starts_with(OBL.name) & (
        pl.col("dependent_token") > pl.col("host_token")
    )
    found = found.with_columns(
        dependent=found["dependent"].zip_with(pl.Series(~tree.is_(Pos.ADJ)[tokens]), forms),
        host=pl.when(follows_host).then("host"),
        loose=pl.col("loose").fill_null(False),
        form=forms,
        written=written,
        head_form=sentences.tokens["form"].gather(found["head_token"]).str.to_lowercase(),
        distance=(pl.col("head_token") - pl.col("dependent_token")).abs(),
        is_name=tree.is_(Pos.PROPN)[tokens] & (is_capital | ~has_article[tokens]),
        is_pronoun=tree.is_(Pos.PRON)[tokens],
        is_direct=(tree.head[tokens] == found["head_token"].to_numpy())
        & ~tree.has(Label.ACL, Label.RELCL)[found["head_token"].to_numpy()],
    )
    found = found.drop("head_pos", "host_token")
    return found.sort("head_token", "dependent_token", "relation")


def _with_agents(pairs: pl.DataFrame, sentences: Sentences) -> pl.DataFrame:
    """Return the verbs' pairs. After an oblique, parsers often miss the agent of a passive."""
    of_verbs, relation, tree = pairs.filter(head_pos="v"), pl.col("relation"), sentences.tree
    is_passive = tree.has_child(tree.has(Label.AUX_PASS))[of_verbs["head_token"].to_numpy()]
    lacking = of_verbs.filter(is_passive, ~(relation == SUBJ.name).any().over("head_token"))
    by = [f"{NMOD}:{word}" for word in sentences.language.grammar.agent_prepositions]
    agents = pairs.filter(relation.is_in(by)).select(
        agent="dependent", agent_token="dependent_token", dependent_token="head_token"
    )
    found = lacking.filter(relation.str.starts_with(OBL.name)).join(agents, on="dependent_token")
    found = found.with_columns(
        relation=pl.lit(SUBJ.name), dependent="agent", dependent_token="agent_token"
    )
    return pl.concat([of_verbs, found.select(of_verbs.columns)])
