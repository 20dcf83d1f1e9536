"""Asks cvc5 each question to z3 that a certificate rests on.

A step's certificate comes from its stored proof, and from a search only if it has none.
Without a PATH, the certificates are those of our steps, the examples and the tests' claims. The
exit code is 1 if cvc5 finds a model or fails, or leaves more than 1 question in 200 open.
"""

import argparse
import json
import math
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from vcforget import papers
from vcforget.kernel import facts, solver
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.verdicts import Certificate
from vcforget.proofs import findings
from vcforget.report import catalogue
from vcforget.syntax.reading import read
from vcforget.tactics import clock
from vcforget.tactics.deciding import ContradictionError, decide

from .asking import Cvc5
from .reporting import report

ROOT = Path(__file__).parents[2]


def of_steps(paths=()):
    steps = papers.load([*map(str, paths)]) if paths else catalogue.steps()
    for step in steps:  # one at a time, so that cvc5 can begin
        yield from ((s.id, s.outcome.certificate) for s in findings.with_all_beneath([step]))


def of_claims(paths):
    def decided(case):
        with suppress(ValueError, RefusedError, ContradictionError):  # which have no certificate
            given, integers = case.get("given", ()), case.get("integers", ())
            return decide(read(case["claim"], given, integers).statement)

    for path in paths:
        for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            if "claim" in case:
                yield f"{path.name}: {case['name']}", decided(case)


def sources(paths):
    if paths:
        return {str(p): (of_claims if p.suffix == ".jsonl" else of_steps)([p]) for p in paths}
    return {
        "our steps": of_steps(),
        **{f"examples/{p.name}": of_steps([p]) for p in sorted(ROOT.glob("examples/*.py"))},
        "the tests' claims": of_claims(sorted(ROOT.glob("tests/data/*.jsonl"))),
    }


def new_questions(certificate, seen):
    """In the words in which z3 is asked them."""
    for fact in (each for last in certificate.facts for each in last.history()):
        if fact.rule == "z3" and fact not in seen:
            seen.add(fact)
            _, options, *_ = fact.call
            if not facts.is_evident(asked := facts.question(fact)):
                yield solver.Problem(asked, **options).text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="proofs, or .jsonl")
    parser.add_argument("--seconds", type=float, default=3, help="of processor time, a question")
    arguments, seen, asked = parser.parse_args(), set(), {}
    # cvc5 answers on one core while the other goes on proving.
    with closing(Cvc5(arguments.seconds)) as cvc5, ThreadPoolExecutor(1) as thread:
        for source, outcomes in sources(arguments.paths).items():
            certified, before = set(), len(asked)
            for name, found in outcomes:
                if isinstance(found, Certificate) and found not in certified:
                    certified.add(found)
                    for text in new_questions(found, seen):
                        if text not in asked:
                            asked[text] = name, thread.submit(cvc5.answer, text)
            more = len(asked) - before
            print(f"{source}: {len(certified)} certificates, {more:,} more questions", flush=True)
    return report({text: (name, answer.result()) for text, (name, answer) in asked.items()})


if __name__ == "__main__":
    with clock.limited(math.inf):
        sys.exit(main())
