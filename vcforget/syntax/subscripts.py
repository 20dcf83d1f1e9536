"""Names such as a_i, which look like terms of a sequence and are plain variables."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from vcforget.errors import InputError
from vcforget.kernel.language import conjuncts
from vcforget.kernel.terms import Term, subterms

_USUAL_INDICES = "ijkl"
_SHORT_WORDS = ("eq", "hi", "id", "in", "lb", "lo", "ub", "up")  # x_in is not x at i and n
_WORDS = ("init", "kin", "lim", "lin", "max", "min")


def refuse_false_sequences(written: Iterable[Term], given: Iterable[Term] = ()) -> None:
    """In a sum over i, a_i would be one number, and much that is false would be proved."""
    sums = [t for each in written for t in subterms(each) if t.op == "lambda"]
    indices = {summand.args[0].value for summand in sums}
    equations = [p for hypothesis in given for p in conjuncts(hypothesis) if p.op == "eq"]
    for summand in sums:
        index, body = summand.args
        for v in summand.free:
            # Without a subscript, xi or dt may be one word. So it counts only if nothing varies.
            unmarked = index not in body.free and v.value[1:] and v.value != index.value
            spellings = [v.value, *([f"{v.value[0]}_{v.value[1:]}"] if unmarked else [])]
            looks = any(_has_subscript(name, index.value, indices) for name in spellings)
            defined = (p for p in equations if v in p.args)
            if looks or any(u.value == index.value for p in defined for u in p.free if u is not v):
                raise InputError(
                    f"{v.value} does not vary with {index.value}: it is one variable, the same in "
                    f"every term of the sum. Write the term as a formula in {index.value}, "
                    "or rename it if it is a constant"
                )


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
    plain, was_shifted = "", False
    for letter in name:
        is_shifted = unicodedata.decomposition(letter).startswith(("<sub>", "<super>"))
        plain += "_" * (is_shifted != was_shifted) + unicodedata.normalize("NFKC", letter)
        was_shifted = is_shifted
    return [greek_name(piece) or piece for piece in re.findall(r"[^\W\d_]+|\d+", plain)]


def greek_name(name: str) -> str | None:
    """alpha for α, and None for anything but a small Greek letter."""
    words = unicodedata.name(name, "").lower().split() if len(name) == 1 else []
    return words[-1] if words[:2] == ["greek", "small"] else None
