"""`vcforget choose`: how fast to forget on a stream in a file."""

from __future__ import annotations

import argparse
import io
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from vcforget.commands import progress, reading
from vcforget.errors import InputError
from vcforget.files import write_atomically

if TYPE_CHECKING:
    from vcforget.streams.choosing import Run

HELP = "choose a forgetting rate for a table of labelled rows, oldest row first"
_PICTURES = (".png", ".svg", ".pdf")
_USUAL_RUN_SECONDS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    reading.add_arguments(parser)
    add("--label", metavar="COLUMN", required=True, help="the class or the number to predict")
    about = "whether a label of whole numbers is an amount or a class, if in doubt"
    add("--task", choices=["regression", "classification"], help=about)
    for flag, meaning in (("--features", "use just these"), ("--ignore", "leave these out")):
        add(flag, metavar="COLUMN", nargs="+", action="extend", default=[], help=meaning)
    methods = ["leader", "hedge", "printed", "valid"]
    about = "fewest recent errors, a mixture with a guarantee, or equation 9"
    add("--method", choices=methods, default="leader", help=about)
    add("--delta", type=float, default=0.05, help="the chance that a bound fails (default 0.05)")
    add("--json", action="store_true", help="print the result as JSON")
    default = Path("rates.png")
    add("--plot", metavar="PICTURE", type=Path, nargs="?", const=default, help=f"default {default}")


def _refuse_early(a: argparse.Namespace) -> None:
    reading.require_streams(*(["matplotlib"] if a.plot else []))
    if not 1e-200 <= a.delta < 1:
        raise InputError(f"--delta must be in [1e-200, 1), not {a.delta}")
    if a.plot and a.plot.suffix.lower() not in _PICTURES:
        raise InputError(f"--plot needs a name that ends in {' or '.join(_PICTURES)}")
    if a.plot and not a.plot.parent.is_dir():
        raise InputError(f"--plot: there is no folder {a.plot.parent}")


def run(arguments: argparse.Namespace) -> int:
    _refuse_early(a := arguments)
    # Imported here, so that --help and the other commands need neither pandas nor SciPy.
    from vcforget.streams import choosing, tables
    from vcforget.streams.selection import WITHOUT_DIMENSION
    from vcforget.streams.wording import in_words

    stage = "reading the file"

    def done(rows: int) -> None:
        nonlocal stage
        stage = f"{rows:,} of {len(table.rows):,} rows learnt"

    with progress.shown(lambda seconds: f"{stage} ({seconds} s)", logged_after=_USUAL_RUN_SECONDS):
        columns = {"features": a.features, "ignore": a.ignore, "task": a.task}
        with reading.naming(a.file):
            table = tables.read(a.file, a.label, **columns, **reading.options(a))
        if not table.classes and a.method != "leader":
            raise InputError(f"--method {a.method} is for classes, and the label is a number")
        if len(table.classes) > 2 and a.method not in WITHOUT_DIMENSION:
            raise InputError(f"--method {a.method} needs two classes, not {len(table.classes)}")
        done(0)
        if table.classes:
            about = {"categories": table.categories, "readings": table.readings}
            found = choosing.run(table.rows, table.labels, a.delta, done, **about)
        else:
            found = choosing.run_least_squares(table, done)
    reading.warn(a, table.warnings)
    result = choosing.summary(table, found, a.method)
    print(json.dumps(result, indent=1) if a.json else in_words(result))
    if a.plot:
        _save(found, a.plot)
    return 0


def _save(found: Run, path: Path) -> None:
    from vcforget.streams.plotting import figure

    content = io.BytesIO()
    figure(found).savefig(content, format=path.suffix[1:].lower(), dpi=120)
    try:
        write_atomically(path, content.getvalue())
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    print(f"wrote {path}", file=sys.stderr)
