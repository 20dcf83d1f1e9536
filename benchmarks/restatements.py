"""How many decided claims keep their verdict when they are restated in two ways at once."""

import argparse
import json
import random
import time
from collections import Counter
from pathlib import Path

from vcforget.kernel.language import all_of, forall, function, implies, log, total
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, fresh, subterms, term, variable
from vcforget.kernel.verdicts import Statement
from vcforget.proofs.tagging import Visible
from vcforget.syntax.matching import COMPARISONS, INEQUALITIES, atoms, replace
from vcforget.syntax.printing import as_text
from vcforget.syntax.reading import read
from vcforget.tactics.context import Context
from vcforget.tactics.deciding import ContradictionError, Undecided, decide
from vcforget.tactics.reals.ranges import follows
from vcforget.tactics.sequences.indices import ranged

ROOT = Path(__file__).parents[1]
FILES = [ROOT / "benchmarks" / f"{name}.jsonl" for name in ("sums", "sequences", "ranges")] + [
    ROOT / "tests" / "data" / f"{name}.jsonl"
    for name in ("obligations", "traps", "reach", "lemmas", "sequences", "appendices")
]


def verdict(statement):
    try:
        with Visible().handed():
            found = decide(statement)
    except ContradictionError:
        return "contradictory"
    return "unknown" if isinstance(found, Undecided) else found.status


def _whole(statement):
    return all_of(statement.claim, *statement.given)


def _new(name, sort, statement):
    """A variable whose name is used nowhere in it, bound or free."""
    names = (t for t in subterms(_whole(statement)) if t.op == "variable")
    return fresh(variable(name, sort), *names)


def _holds(statement, claim):
    return follows(Context().supposing(*statement.given), claim)


def _recounted(t, chance, move):
    """With about half of its ranges, at any depth, counted as `move` says."""
    if not t.args:
        return t
    t = Term(t.op, *(_recounted(arg, chance, move) for arg in t.args))
    if (parsed := ranged(t)) is not None:
        i, low, high, body = parsed
        ends = [low] if high is None else [low, high]
        if chance.random() < 0.5 and (found := move(function(i, body), *ends)):
            (i, body), low, *high = found[0].args, *found[1:]
            return forall(i, implies(all_of(low <= i, *(i <= end for end in high)), body))
    elif t.op in ("sum", "product", "series") and chance.random() < 0.7:
        return Term(t.op, *(move(*t.args) or t.args))
    return t


def _everywhere(statement, chance, move):
    given = tuple(_recounted(p, chance, move) for p in statement.given)
    return Statement(given, _recounted(statement.claim, chance, move))


def shift(statement, chance):
    def move(body, *ends):
        i, by = fresh(body.args[0], body), chance.choice([1, -1, 2])
        return function(i, body(i - by)), *(end + by for end in ends)

    return _everywhere(statement, chance, move)


def reverse(statement, chance):
    def move(body, low, high=None):
        if high is None:
            return None
        i = fresh(body.args[0], body, low, high)
        by_lag = function(i, body(high - i)), term(0), high - low
        mirrored = function(i, body(low + high - i)), low, high
        return chance.choice([by_lag, mirrored])

    return _everywhere(statement, chance, move)


def rename(statement, chance):
    def move(body, *ends):
        i = fresh(variable(chance.choice(["aa", "zz"]), INT), body, *ends)
        return function(i, body(i)), *ends

    return _everywhere(statement, chance, move)


def split(statement, chance):
    """The first or the last term is taken out, or the range is cut at a new variable."""
    found = [t for t in atoms(statement.claim) if t.op in ("sum", "product")]
    found = [t for t in found if _holds(statement, t.args[1] <= t.args[2] + 1)]
    if not found:
        return statement
    body, low, high = (fold := chance.choice(found)).args
    cut = _new("cut", INT, statement)
    ways = [
        (
            Term(fold.op, body, low, cut),
            Term(fold.op, body, cut + 1, high),
            (low - 1 <= cut, cut <= high),
        )
    ]
    if _holds(statement, low <= high):
        ways.append((body(low), Term(fold.op, body, low + 1, high), ()))
        ways.append((Term(fold.op, body, low, high - 1), body(high), ()))
    first, second, given = chance.choice(ways)
    pieces = first + second if fold.op == "sum" else first * second
    return Statement((*statement.given, *given), replace(statement.claim, fold, pieces))


def swap(statement, chance):
    """A rectangle of terms, or a triangle, is added up by columns."""
    for fold in atoms(statement.claim):
        if fold.op == "sum" and fold.args[0].args[1].op == "sum":
            (i, row), low, high = fold.args[0].args, *fold.args[1:]
            j = _new("column", INT, statement)
            entry, first, last = row.args[0](j), *row.args[1:]
            if i not in (first + last).free and _holds(statement, first <= last + 1):
                other = total(total(entry, i, low, high), j, first, last)
            elif (first, last) == (low, i):
                other = total(total(entry, i, j, high), j, low, high)
            else:
                continue
            return Statement(statement.given, replace(statement.claim, fold, other))
    return statement


def _with_sides(statement, left, right, *given):
    return Statement((*statement.given, *given), Term(statement.claim.op, left, right))


def move_across(statement, chance):
    if statement.claim.op not in COMPARISONS:
        return statement
    left, right = statement.claim.args
    ways = [(left - right, 0), (0, right - left)]
    if right.op in ("add", "sub"):
        ways.append(
            (Term("sub" if right.op == "add" else "add", left, right.args[1]), right.args[0])
        )
    return _with_sides(statement, *chance.choice(ways))


def scale(statement, chance):
    if statement.claim.op not in COMPARISONS:
        return statement
    (left, right), by = statement.claim.args, _new("scale", REAL, statement)
    ways = [(3 * left, 3 * right), (left / 2, right / 2), (by * left, by * right, by > 0)]
    return _with_sides(statement, *chance.choice(ways))


def logarithms(statement, chance):
    if statement.claim.op not in INEQUALITIES:
        return statement
    left, right = statement.claim.args
    if verdict(Statement(statement.given, (left > 0) & (right > 0))) != "proved":
        return statement
    return _with_sides(statement, log(left), log(right))


WAYS = (swap, split, shift, reverse, rename, logarithms, move_across, scale)


def restated(statement, seed):
    """It in two ways that change it, or in as many as do, and their names."""
    chance, used = random.Random(seed), []
    for way in chance.sample(WAYS, len(WAYS)):
        if len(used) < 2 and _whole(new := way(statement, chance)) is not _whole(statement):
            statement, used = new, [*used, way.__name__]
    return statement, used


def cases(files=FILES):
    for file in files:
        for case in map(json.loads, file.read_text().splitlines()):
            yield f"{file.parent.name}/{file.stem}/{case['name']}", case


def statement_of(case):
    return read(case["claim"], case["given"], case["integers"]).statement


def tally(files=FILES, seed=0, every=1):
    """How many decided claims were kept and lost. Each verdict that changes is printed."""
    counts = Counter()
    for name, case in [*cases(files)][seed % every :: every]:
        statement, used = restated(original := statement_of(case), f"{seed} {name}")
        expected = {"true": "proved", "false": "refuted"}.get(case["truth"], case["truth"])
        start, found = time.process_time(), verdict(statement)
        spent = time.process_time() - start
        # Only a claim that falls short needs its own verdict.
        before = found if found == expected else verdict(original)
        counts["undecided" if before == "unknown" else "kept" if found == before else "lost"] += 1
        if found != before:
            print(
                f"{name} by {used}: {found}, {spent:.0f} s: {as_text(statement.claim)}", flush=True
            )
    return counts["kept"], counts["lost"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=FILES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--every", type=int, default=1, help="try only every so many claims")
    kept, lost = tally(**vars(parser.parse_args()))
    print(f"{kept} of {kept + lost} decided claims kept their verdict")


if __name__ == "__main__":
    main()
