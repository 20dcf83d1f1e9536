"""`vcforget latex`: steps as LaTeX."""

import argparse

HELP = "print steps, or a whole chain, as LaTeX"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="ID", help="a step, or 'paper' or 'repaired'")
    parser.add_argument("--proof", action="store_true", help="add the lines of each proof")
    parser.add_argument("--document", action="store_true", help="add a preamble, ready to compile")


def run(arguments: argparse.Namespace) -> int:
    from vcforget.report.latex import latex  # here, so that --help need not wait for SymPy

    print(latex(*arguments.names, proof=arguments.proof, document=arguments.document), end="")
    return 0
