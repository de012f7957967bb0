"""The command line. Each command is a thin call into Python."""

import gc
import os
import sys
from typing import Annotated

import typer

from groundlex._cli import embed, evaluate, events, jobs, meaning, preferences, stimuli, tools
from groundlex._errors import GroundlexError, printable
from groundlex._version import VERSION

_NEW_OBJECTS = 500_000  # Importing spaCy makes nearly so many, and none is garbage.
_INTERRUPTED = 130  # The exit status after Ctrl-C.

app = typer.Typer(
    help="Word meaning grounded in text and pictures. Try: groundlex prefs cut",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
_PANELS = {
    "Ask": [
        preferences.prefs, preferences.uses, preferences.similar, preferences.compare,
        preferences.examples, preferences.score, events.event, stimuli.match, stimuli.balance,
        meaning.senses, meaning.paraphrase, meaning.check, meaning.compose, tools.serve,
    ],
    "Build": [jobs.count, jobs.train, embed.fetch_images],
    "Inspect": [evaluate.evaluate, tools.info, tools.clear_cache],
}  # fmt: skip
for panel, commands in _PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)  # type: ignore[type-var]
app.add_typer(embed.app, name="embed", rich_help_panel="Build")


def _version(asked: bool) -> None:
    if asked:
        print(f"groundlex {VERSION}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def _unless_interrupt(ignored: sys.UnraisableHookArgs) -> None:
    """One Ctrl-C inside Polars is raised twice, the second time perhaps in a finalizer."""
    if ignored.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(ignored)


def main() -> None:
    gc.set_threshold(_NEW_OBJECTS)
    sys.unraisablehook = _unless_interrupt
    try:
        app(prog_name="groundlex")
    except GroundlexError as error:
        sys.exit(str(error))
    except SystemExit as stop:
        if stop.code == _INTERRUPTED:
            print("Interrupted.", file=sys.stderr)
        raise
    except OSError as error:
        # What could not be written must not be tried again as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        file = printable(str(error.filename or "The output"))
        sys.exit(f"{file} could not be read or written: {error.strerror or error}.")
    finally:
        gc.freeze()  # Or Python searches all of spaCy's objects for cycles as it exits.
