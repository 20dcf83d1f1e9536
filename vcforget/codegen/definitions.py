"""All that a generated function computes, as terms: its forms, its conditions and its safe sums."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from vcforget.codegen import proving, sampling
from vcforget.codegen.arguments import ANY_INTEGER, ANY_REAL
from vcforget.codegen.estimates import Estimates
from vcforget.codegen.operations import computed, operation
from vcforget.codegen.programs import Program
from vcforget.codegen.runtime import Formula
from vcforget.kernel.definedness import defined
from vcforget.kernel.language import conjuncts
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import COMPARISONS

_POINTS = 100  # at which a sum must look safe before a proof is tried


@dataclass(frozen=True)
class Definition:
    """Forms that are listed together are equal. The first is the one computed in doubles."""

    names: Mapping[Term, str]  # of the arguments, in order
    forms: Sequence[Term]
    conditions: Sequence[tuple[Sequence[Term], str]] = ()  # each with its error message
    safe: frozenset[Term] = frozenset()  # sums that cannot cancel where the conditions hold

    def formula(self) -> Formula:
        variables = [*self.names]
        ranges = {
            name: ANY_INTEGER if v.sort == INT else ANY_REAL for v, name in self.names.items()
        }
        tests = [([Program(p, variables) for p in ps], message) for ps, message in self.conditions]
        return Formula([Program(t, variables, self.safe) for t in self.forms], ranges, *tests)

    def code(
        self, stem: str, arguments: Sequence[str], ranges: Sequence[str], *, typed: bool = False
    ) -> tuple[list[str], str]:
        """The text of its functions, and of the bracket that makes a `Formula` of them."""
        functions = []

        def listed(forms: Sequence[Term], stem: str, safe: Collection[Term] = ()) -> str:
            names = [f"{stem}_form", f"{stem}_written"][: len(forms)]
            for t, name in zip(forms, names, strict=True):
                functions.append(Program(t, [*self.names], safe).code(name, arguments, typed=typed))
            return f"[{', '.join(names)}]"

        pairs = zip(self.names.values(), ranges, strict=True)
        lines = ["(", f"{listed(self.forms, stem, self.safe)},"]
        lines.append("{" + ", ".join(f"{name!r}: {allowed}" for name, allowed in pairs) + "},")
        for number, (forms, message) in enumerate(self.conditions, 1):
            lines.append(f"({listed(forms, f'{stem}_test{number}')}, {message!r}),")
        return functions, "\n    ".join(lines) + "\n)"


def distinct(*forms: Term) -> list[Term]:
    return list(dict.fromkeys(forms))


@lru_cache(maxsize=64)
def tests_of(given: tuple[Term, ...]) -> dict[Term, Term]:
    """Each test, in order, with the hypothesis that it is for. Together they amount to `given`.

    Each is defined wherever the earlier ones pass. What those imply is left out.
    """
    needs = [(part, p) for p in given for whole in (defined(p), p) for part in conjuncts(whole)]
    tests: dict[Term, Term] = {}
    for need, hypothesis in sorted(needs, key=lambda pair: not _is_simple(pair[0])):
        if _is_simple(need) or not proving.follows(need, [*tests]):
            tests.setdefault(need, hypothesis)
    return tests


def _is_simple(p: Term) -> bool:
    return p.op in COMPARISONS and not any(side.args and side.free for side in p.args)


def safe_sums(form: Term, variables: Sequence[Term], given: Sequence[Term]) -> frozenset[Term]:
    """The sums and differences whose terms the kernel proves to pull the same way."""
    if not form.free or not (rows := sampling.anywhere(variables, given, _POINTS)).shape[1]:
        return frozenset()
    estimates = Estimates(dict(zip(variables, rows, strict=True)))
    follows = cache(lambda claim: proving.follows(claim, given))

    def is_safe(t: Term) -> bool:
        name, operands = operation(t)
        if name not in ("add", "sub") or not t.free or not any(x.args for x in operands):
            return False  # numbers and variables have no error that cancelling could magnify
        x, y = operands
        up, down = (y >= 0, y <= 0) if name == "add" else (y <= 0, y >= 0)
        return any(
            not estimates.failing(signs).any() and all(map(follows, signs))
            for signs in ((x >= 0, up), (x <= 0, down))
        )

    with np.errstate(all="ignore"):
        return frozenset(filter(is_safe, computed(form)))
