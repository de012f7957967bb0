"""``count`` and ``train``."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import groundlex
from groundlex._cli import options as o
from groundlex._cli.options import given
from groundlex._outputs import inputs_of
lazy from groundlex._jobs.progress import notice
lazy from groundlex._store import check_target


def build(make: Callable[[], Any], output: Path, sources: Iterable[str], *, force: bool) -> None:
    """Run a long job and save its result, having first made sure that it can be saved."""
    check_target(output, force=force, inputs=inputs_of(*sources))
    made = make()
    made.save(output, force=force)
    notice(f"Saved {output}: {made}. See: groundlex info {output}")


def count(
    output: o.Target,
    text: o.Text = None,
    tags: o.Tags = None,
    captions: o.Captions = None,
    counts: o.Counts = None,
    examples: o.Examples = False,
    lang: o.Lang = None,
    parser: o.Parser = None,
    keep_parses: o.KeepParses = False,
    sense_method: o.SenseMethod = "context",
    encoding: o.Encoding = None,
    input_format: o.InputFormat = None,
    column: o.SourceColumn = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    seed: Annotated[int, Option(hidden=True)] = 0,
    force: o.Force = False,
) -> None:
    """Count the relations in text and captions, and the verbs and nouns that share photos."""
    options = for_python(locals())
    del options["seed"]  # Every long job takes it, but nothing in counting is random.
    build(lambda: groundlex.count(**options), output, _sources(options), force=force)


def train(
    output: o.Target,
    text: o.Text = None,
    tags: o.Tags = None,
    captions: o.Captions = None,
    counts: o.Counts = None,
    examples: o.Examples = False,
    classes: Annotated[int, Option(help="How many noun classes.", metavar="K")] = 200,
    class_features: Annotated[
        str | None,
        Option(help="contexts (the default), or the paper's text or visual.", metavar="F"),
    ] = None,
    min_count: Annotated[
        int, Option(help="Drop rarer words, unless WordNet has them.", metavar="N")
    ] = 1,
    base: Annotated[
        str | None, Option(help='A model to adapt, or "bundled".', metavar="MODEL")
    ] = None,
    teacher: Annotated[
        list[str] | None, Option(help="A language model to distil. It repeats.", metavar="NAME")
    ] = None,
    text_vectors: o.TextVectors = None,
    lang: o.Lang = None,
    parser: o.Parser = None,
    keep_parses: o.KeepParses = False,
    sense_method: o.SenseMethod = "context",
    encoding: o.Encoding = None,
    input_format: o.InputFormat = None,
    column: o.SourceColumn = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    seed: o.Seed = 0,
    force: o.Force = False,
) -> None:
    """Learn a model from text, tags, captions or counts."""
    options = for_python(locals())
    build(lambda: groundlex.train(**options), output, _sources(options), force=force)


def for_python(options: dict[str, Any]) -> dict[str, Any]:
    """Keep the given options that a job's Python function takes: all but those of saving."""
    return {
        name: value for name, value in given(**options).items() if name not in ("output", "force")
    }


def _sources(options: dict[str, Any]) -> list[str]:
    kinds = ("text", "tags", "captions", "counts")
    others = [options[name] for name in ("base", "text_vectors") if name in options]
    return [path for kind in kinds for path in options.get(kind, ())] + others
