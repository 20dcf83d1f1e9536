"""What the commands that read a table have in common."""

import argparse
import importlib.util
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from vcforget.errors import InputError

_MODULES = ("pandas", "scipy", "charset_normalizer", "pyarrow", "xopen")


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
    add("--encoding", help="such as cp1250, if it is not found rightly")


def options(arguments: argparse.Namespace) -> dict[str, Any]:
    """For `tables.read` and `tables.read_column`."""
    names = ("header", "newest_first", "decimal", "encoding")
    return {name: getattr(arguments, name) for name in names}


def require_streams(*more: str) -> None:
    for module in (*_MODULES, *more):
        if importlib.util.find_spec(module) is None:
            raise InputError(f'this needs {module}: install vcforget with its "streams" extra')


def warn(arguments: argparse.Namespace, warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"vcforget {arguments.command}: warning: {warning}", file=sys.stderr)
