"""Mutate proved steps. Exits with 1 if a mutant is accepted and is false or has no reason."""

import argparse
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))

from mutation.evaluating import evaluations, is_probabilistic
from mutation.judging import attempt, judge, proved_steps
from mutation.making import KINDS, mutants
from vcforget.derivations import chain


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", help="ids; by default, every proved step")
    parser.add_argument("--kind", choices=KINDS, action="append", help="by default, all")
    parser.add_argument("--each", type=int, default=1, help="mutants of each kind for each step")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.each < 1:
        parser.error("--each must be at least 1")
    proved = proved_steps()
    if wrong := [name for name in options.steps if chain.STEPS.get(name) not in proved]:
        parser.error(f"{wrong[0]} is not a proved step; `vcforget verify` lists them")
    counts = Counter(faults=0)
    for step in [*map(chain.STEPS.get, options.steps)] or proved:
        counts["steps"] += 1
        # Without this, a harness that rejected everything would pass.
        if attempt(step, step.statement).status != "proved":
            counts["faults"] += 1
            print(f"FAULT (rejected with no mutation) {step.id}", flush=True)
        for kind in options.kind or KINDS:
            for mutant in islice(mutants(step, kind, options.seed), options.each):
                found = judge(mutant)
                counts.update(_headings(mutant, found))
                if found.accepted:
                    label = f"FAULT ({found.fault})" if found.fault else "accepted"
                    print(
                        f"{label} {mutant}\n    {found.why}; {dict(found.evaluations)}", flush=True
                    )
    print(*(f"{counts[name]:6}  {name}" for name in sorted(counts)), sep="\n")
    return 1 if counts["faults"] else 0


def _headings(mutant, found):
    verdict = "accepted" if found.accepted else "rejected"
    yield from ("mutants", f"mutants: {mutant.kind}, {verdict}", verdict, f"{verdict}: {found.why}")
    if found.fault:
        yield "faults"
    if found.accepted and not found.evaluations[True]:
        yield "accepted, and never evaluated as true"
    if not found.accepted and not is_probabilistic(mutant.statement):
        yield "rejected, without probability"
        # This measures how well evaluation would catch a false mutant.
        if evaluations(mutant.novelty, mutant.step.outcome.example)[False]:
            yield "rejected, without probability, and evaluated as false"


if __name__ == "__main__":
    sys.exit(main())
