"""How much of any treebank is counted, by an independent count through the conllu package."""

import lzma

import conllu
from common import DATA, main, show

from groundlex._corpus.grammar.extraction import relations
from groundlex._corpus.reader import Reader
from groundlex._corpus.readers.chunks import Chunk
from groundlex._corpus.readers.tally import Tally


def noun_objects(text):
    """Return the places of the common nouns that are objects, among all the file's words."""
    words = [
        word for sentence in conllu.parse(text) for word in sentence if isinstance(word["id"], int)
    ]
    return {
        place
        for place, word in enumerate(words)
        if word["upos"] == "NOUN" and word["deprel"].partition(":")[0] in ("obj", "dobj")
    }


def objects():
    rows = []
    for path in sorted(DATA.glob("formats/ud/*.conllu.xz")):
        data = lzma.decompress(path.read_bytes())
        reader = Reader(path.name.partition("_")[0])
        sentences = reader.read((Chunk(path.name, "conll", 1, data),), Tally())
        pairs = relations(sentences)
        places = sentences.tokens["place"].gather(pairs.filter(relation="obj")["dependent_token"])
        gold = noun_objects(data.decode())
        share = len(gold & set(places)) / len(gold)
        obliques = pairs["relation"].str.starts_with("obl:").sum()
        name = path.name.partition(".")[0]
        rows.append({"treebank": name, "objects": len(gold), "paired": share, "obliques": obliques})
    show("Noun objects that yield a pair", rows)


if __name__ == "__main__":
    main(objects)
