"""``embed text``, ``embed images``, ``embed words`` and ``fetch-images``."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

import groundlex
from groundlex._cli import options as o
from groundlex._cli.jobs import build, for_python
from groundlex._cli.options import given
lazy from groundlex._images.embedding import is_update

app = Typer(
    help="Make word vectors from text, from pictures, or imagined from words.", no_args_is_help=True
)


@app.command()
def text(
    paths: list[str],
    output: o.Target,
    dim: Annotated[int, Option(help="Dimensions.", metavar="N")] = 300,
    window: Annotated[int, Option(help="Words on either side.", metavar="N")] = 5,
    negative: Annotated[int, Option(help="Negative samples.", metavar="N")] = 5,
    sample: Annotated[
        float, Option(help="Thin out words above this share; 0 keeps all.", metavar="X")
    ] = 1e-3,
    min_count: Annotated[int, Option(help="Drop rarer words.", metavar="N")] = 5,
    epochs: Annotated[int, Option(help="Passes over the corpus.", metavar="N")] = 5,
    rate: Annotated[float, Option(help="The learning rate at the start.", metavar="X")] = 0.05,
    tokenized: Annotated[
        bool, Option("--tokenized", help="Take each line's tokens as they are.")
    ] = False,
    expressions: Annotated[
        str | None, Option(help="A list of expressions to make one token each.", metavar="FILE")
    ] = None,
    sheet: o.Sheet = None,
    lang: o.Lang = None,
    parser: o.Parser = None,
    keep_parses: o.KeepParses = False,
    encoding: o.Encoding = None,
    input_format: o.InputFormat = None,
    column: o.SourceColumn = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    seed: o.Seed = 0,
    force: o.Force = False,
) -> None:
    """Train skip-gram vectors on a corpus's lemmas."""
    options = for_python(locals())
    build(lambda: groundlex.embed_text(**options), output, paths, force=force)


@app.command()
def images(
    folder: str,
    output: o.Target,
    encoder: Annotated[
        str | None,
        Option(help="googlenet, alexnet, a model on huggingface.co, or a folder.", metavar="E"),
    ] = None,
    weights: Annotated[
        str | None, Option(help="Your own weights for googlenet or alexnet.", metavar="FILE")
    ] = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    force: o.Force = False,
) -> None:
    """Encode a folder of WORD/picture files. A second run encodes only the new pictures."""
    options = for_python(locals())

    force = force or is_update(output, folder, **given(encoder=encoder, weights=weights))
    build(lambda: groundlex.embed_images(**options), output, [folder], force=force)


@app.command()
def words(
    file: str,
    output: o.Target,
    encoder: o.Encoder = None,
    sheet: o.Sheet = None,
    word_column: o.WordColumn = None,
    jobs: o.Jobs = None,
    force: o.Force = False,
) -> None:
    """Place a list of words in picture space, with a vision-language model and no pictures."""
    options = given(encoder=encoder, sheet=sheet, word_column=word_column, jobs=jobs)
    build(lambda: groundlex.embed_words(file, **options), output, [file], force=force)


@app.command()
def export(
    vectors: str,
    output: Annotated[Path, Option("--output", "-o", help="The file to write.", metavar="FILE")],
    binary: Annotated[bool, Option("--binary", help="Write the binary format.")] = False,
) -> None:
    """Write vectors in word2vec's format, for gensim and others."""
    groundlex.load_vectors(vectors).export(output, binary=binary)


def fetch_images(
    file: str,
    output: o.Target,
    contact: Annotated[
        str,
        Option(
            help="Your e-mail or web address, which Wikimedia asks for.", envvar="GROUNDLEX_CONTACT"
        ),
    ] = "",
    per_word: Annotated[int, Option(help="Pictures for each word.", metavar="N")] = 25,
    api: Annotated[str | None, Option(help="Another MediaWiki's api.php.", metavar="URL")] = None,
    sheet: o.Sheet = None,
    word_column: o.WordColumn = None,
    format: o.Format = None,
) -> None:
    """Fetch pictures for a list of words from Wikimedia Commons, with their credits."""
    options = given(api=api, sheet=sheet, word_column=word_column)
    results = groundlex.fetch_images(file, output, contact=contact, per_word=per_word, **options)
    results.write(format=format)
