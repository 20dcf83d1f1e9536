"""`vcforget generate`: a module of checked NumPy functions from a file that declares them."""

import argparse
from pathlib import Path

from vcforget.codegen import declarations
from vcforget.errors import InputError
from vcforget.files import write_atomically

HELP = "write checked NumPy functions from a file of expressions"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="TOML: see docs/formulas.md")
    parser.add_argument("--output", type=Path, help="the module; by default FILE, ending in .py")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if it is stale")
    parser.epilog = "Exits 0 if all is well, 1 if --check finds the module stale, and 2 otherwise."


def run(arguments: argparse.Namespace) -> int:
    declared = declarations.read(arguments.file)
    output: Path = arguments.output or arguments.file.with_suffix(".py")
    try:
        old = output.read_text(encoding="utf-8", errors="replace") if output.exists() else ""
        if arguments.check:
            is_fresh = declarations.is_fresh(old, declared)
            print(f"{output} is " + ("up to date" if is_fresh else "stale: run without --check"))
            return 0 if is_fresh else 1
        if old and declarations.MARK not in old:
            raise InputError(f"{output} was not written by this command: choose another --output")
        text, remarks = declarations.module(declared)
        write_atomically(output, text)
    except OSError as error:
        raise InputError(f"cannot use {output}: {error.strerror}") from None
    for name, remark in remarks.items():
        print(f"{name}: {remark}")
    print(f"wrote {output}")
    return 0
