"""Subscripts and indices that look like something they are not, such as the one number a_i."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from itertools import permutations, product

from vcforget.errors import InputError
from vcforget.kernel.language import all_of, conjuncts
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, subterms
from vcforget.syntax.constructs import RANGED, as_written, is_entry
from vcforget.syntax.printing import as_text

_USUAL_INDICES = "ijkl"
_SHORT_WORDS = ("eq", "hi", "id", "in", "lb", "lo", "ub", "up")  # x_in is not x at i and n
_WORDS = ("init", "kin", "lim", "lin", "max", "min")


def refuse_false_sequences(written: Iterable[Term], given: Iterable[Term] = ()) -> None:
    """In a sum over i, a_i would be one number, and much that is false would be proved."""
    sums = [f for each in written for f in _functions(each)]
    indices = {summand.args[0].value for summand in sums}
    equations = [p for hypothesis in given for p in conjuncts(hypothesis) if p.op == "eq"]
    for summand in sums:
        index, body = summand.args
        for v in (v for v in summand.free if v.sort in (REAL, INT) and v.value != index.value):
            # Without a subscript, xi or dt may be one word. So it counts only if nothing varies.
            unmarked = index not in body.free and v.value[1:]
            spellings = [v.value, *([f"{v.value[0]}_{v.value[1:]}"] if unmarked else [])]
            looks = any(_has_subscript(name, index.value, indices) for name in spellings)
            defined = (p for p in equations if v in p.args)
            if looks or any(u.value == index.value for p in defined for u in p.free if u is not v):
                raise _does_not_vary(v.value, index)


def _functions(t: Term) -> list[Term]:
    """Those that were typed. An improper integral or an endless product has one more, its end's."""
    limits = {part.args[0]: as_written(part) for part in subterms(t) if part.op == "limit"}
    ends = {f for f, written in limits.items() if written and written[0] in RANGED}
    return [f for f in subterms(t) if f.op == "lambda" and f not in ends]


def _does_not_vary(name: str, index: Term) -> InputError:
    i, advice = index.value, f"Write it as a formula in {index.value}"
    if index.sort == INT:
        stem, _, subscript = name.partition("_")
        stem = stem if subscript else re.sub(f"(?<=.){re.escape(i)}.*", "", _plain(name)).strip("_")
        advice = f"Write {stem}[{i}] for a term of a sequence, or a formula in {i}"
    return InputError(
        f"{name} does not vary with {i}: it is one variable, the same for every {i}. "
        f"{advice}, or rename it if it is a constant"
    )


def indices_in(t: Term) -> set[str]:
    """The names of the integers that it binds."""
    return {f.args[0].value for f in _functions(t) if f.args[0].sort == INT}


def refuse_loose_indices(claim: Term, hypotheses: Mapping[Term, str]) -> None:
    """The hypothesis a[i] >= 0 is about one i, which is not the i of a sum in the claim."""
    only_bound = indices_in(claim) - {v.value for v in claim.free}
    for hypothesis, typed in hypotheses.items():
        for entry in filter(is_entry, subterms(hypothesis)):
            for v in entry.args[1].free:
                if v.value in only_bound and v in hypothesis.free:
                    raise loose_index(typed, v.value, claim)


def _only_bound(claim: Term) -> list[Term]:
    """Its functions whose variable has a name that is nowhere free in it."""
    free = {v.value for v in claim.free}
    return [f for f in _functions(claim) if f.args[0].value not in free]


def refuse_false_dependence(claim: Term, hypotheses: Iterable[Term]) -> None:
    """p + q = 1 does not make q vary in an integral over p."""
    equations = [p for p in conjuncts(all_of(*hypotheses)) if p.op == "eq"]
    for f, equation in product(_only_bound(claim), equations):
        if any(v.value == f.args[0].value for v in equation.free):
            for v in equation.free:
                if v in f.free and v in claim.free and v.sort in (REAL, INT):
                    raise _does_not_vary(v.value, f.args[0])


def narrow_hypothesis(claim: Term, hypotheses: Mapping[Term, str]) -> str | None:
    """A warning for a witness that may exist only because a hypothesis is about a single value."""
    bound = {f.args[0].value for f in _only_bound(claim)}
    for hypothesis, typed in hypotheses.items():
        indices = [v for t in subterms(hypothesis) if is_entry(t) for v in t.args[1].free]
        for v in hypothesis.free:
            if v.value in bound:
                return f"{typed} says nothing of the {v.value} that the claim runs over"
            if v in indices:
                return f"{typed} is about one {v.value}, and ForAll would say it of each"
    return None


def loose_index(hypothesis: str, name: str, claim: Term) -> InputError:
    sums = [t for t in subterms(claim) if t.op in ("sum", "product", "series")]
    ends = next((t.args[1:] for t in sums[::-1] if t.args[0].args[0].value == name), None)
    low, high = ("low", "high") if ends is None else [*map(as_text, ends), "oo"][:2]
    return InputError(
        f"{hypothesis} is about one {name}, which is not the {name} that the claim runs over. "
        f"For each of those write ForAll({hypothesis}, ({name}, {low}, {high})), "
        f"or rename {name} if one term is meant"
    )


def refuse_two_spellings(names: Collection[str]) -> None:
    for name, other in permutations(sorted(names), 2):
        is_lowered = re.search("[₀-₉]", name)
        if greek_name(name) == other or (is_lowered and _pieces(name) == _pieces(other)):
            raise InputError(f"{name} and {other} would be two variables: use one spelling")


def _has_subscript(name: str, index: str, indices: Collection[str]) -> bool:
    subscript, wanted = _pieces(name)[1:], _pieces(index)
    if wanted and any(subscript[k : k + len(wanted)] == wanted for k in range(len(subscript))):
        return True
    return any(_joins(piece, index, indices) for piece in subscript)


def _joins(piece: str, index: str, indices: Collection[str]) -> bool:
    """Whether the index is run together with more, as in a_ij, a_it and a_ip1."""
    if index not in piece or piece in _WORDS:
        return False
    others = piece.replace(index, "", 1)
    if len(others) == 1:
        return piece not in _SHORT_WORDS or others in indices
    are_indices = all(letter in indices or letter in _USUAL_INDICES for letter in others)
    return are_indices or others in (*indices, "plus", "minus", "prev", "next")


def _pieces(name: str) -> list[str]:
    """The words and numbers of a name: a_{i+1}, a[i+1] and aᵢ₊₁ all give a, i and 1."""
    return [greek_name(piece) or piece for piece in re.findall(r"[^\W\d_]+|\d+", _plain(name))]


def _plain(name: str) -> str:
    plain, was_shifted = "", False
    for letter in name:
        is_shifted = unicodedata.decomposition(letter).startswith(("<sub>", "<super>"))
        plain += "_" * (is_shifted != was_shifted) + unicodedata.normalize("NFKC", letter)
        was_shifted = is_shifted
    return plain


def greek_name(name: str) -> str | None:
    """alpha for α, and None for anything but a small Greek letter."""
    words = unicodedata.name(name, "").lower().split() if len(name) == 1 else []
    return words[-1] if words[:2] == ["greek", "small"] else None
