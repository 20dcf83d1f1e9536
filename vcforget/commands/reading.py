"""What the commands that read a table have in common."""

import argparse
import importlib.util
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from vcforget.errors import InputError

_MODULES = ("pandas", "scipy", "chardet", "clevercsv", "pyarrow", "xopen")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = "CSV or the like, .xlsx, .parquet or .arff, also compressed; - is standard input"
    add("file", metavar="FILE", type=Path, help=about)
    about = "there is none, and the columns are named 1, 2, 3, ..."
    add("--no-header", dest="header", action="store_false", help=about)
    order = parser.add_mutually_exclusive_group()
    for end, value in (("newest", True), ("oldest", False)):
        about = f"the file begins with its {end} row, whatever its dates say"
        order.add_argument(
            f"--{end}-first", dest="newest_first", action="store_const", const=value, help=about
        )
    add("--decimal", choices=[".", ","], metavar="MARK", help="a point or a comma, if in doubt")
    add("--delimiter", choices=[*",;\t| "], metavar="MARK", help="if it is not found rightly")
    add("--encoding", help="such as cp1250, if it is not found rightly")
    add("--sheet", metavar="NAME", help="the sheet of a workbook, if several could be meant")
    about = "rows that are not data, such as totals, as a spreadsheet numbers them"
    add("--skip-rows", metavar="ROW", type=int, nargs="+", default=(), help=about)
    add("--all-rows", action="store_true", help="the rest are data, even if like a total")


def options(arguments: argparse.Namespace) -> dict[str, Any]:
    """For `tables.read` and `tables.read_column`."""
    from vcforget.streams.formats import Options  # here, since it needs pandas

    return {name: getattr(arguments, name) for name in Options._fields}


@contextmanager
def naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def require_streams(*more: str) -> None:
    for module in (*_MODULES, *more):
        if importlib.util.find_spec(module) is None:
            raise InputError(f'this needs {module}: install vcforget with its "streams" extra')


def warn(arguments: argparse.Namespace, warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"vcforget {arguments.command}: warning: {warning}", file=sys.stderr)
