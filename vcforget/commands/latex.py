"""`vcforget latex`: steps as LaTeX."""

import argparse
import sys
from contextlib import redirect_stdout
from pathlib import Path

HELP = "print steps, or a whole chain, as LaTeX"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="+",
        metavar="ID",
        help="a step, 'paper' or 'repaired'; or your own FILE.py, which is run, and any of its ids",
    )
    parser.add_argument("--proof", action="store_true", help="add the lines of each proof")
    parser.add_argument(
        "--depth", type=int, default=0, metavar="N", help="add the lemmas N levels beneath too"
    )
    parser.add_argument("--document", action="store_true", help="add a preamble, ready to compile")


def run(arguments: argparse.Namespace) -> int:
    # Here, so that --help and the other commands need not wait for SymPy.
    from vcforget import papers
    from vcforget.report.latex import latex

    paths = [name for name in arguments.names if name.endswith((".py", ".tex")) or _is_a_path(name)]
    own = {step.id: step for step in papers.load(paths)}
    steps = [own.get(name, name) for name in arguments.names if name not in paths]
    options = {name: vars(arguments)[name] for name in ("proof", "document", "depth")}
    with redirect_stdout(sys.stderr):  # a proof may print
        written = latex(*(steps or own.values()), **options)
    print(written, end="")
    return 0


def _is_a_path(name: str) -> bool:
    """A bare word is an id, even beside a folder called paper."""
    return (Path(name).name != name or name == "..") and Path(name).exists()
