"""Subscripts and indices that look like something they are not, such as the one number a_i."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import permutations

from vcforget.errors import InputError
from vcforget.kernel.language import OUTCOME, SPACE
from vcforget.kernel.sorts import CURVE, INT, REAL
from vcforget.kernel.terms import Term
from vcforget.syntax.dependence import binders, does_not_vary, outside
from vcforget.syntax.letters import GREEK
from vcforget.syntax.probability import RANDOM

_USUAL_INDICES = "ijkl"
_SHORT_WORDS = ("eq", "hi", "id", "in", "lb", "lo", "ub", "up")  # x_in is not x at i and n
_WORDS = ("init", "kin", "lim", "lin", "max", "min")


def refuse_false_sequences(written: Sequence[Term]) -> None:
    """In a sum over i, a_i would be one number, and much that is false would be proved."""
    every = binders(*written)
    indices = {binder.bound.value for binder in every}
    for binder in every:
        i = binder.bound.value
        is_named = OUTCOME in binder.body.free or SPACE in binder.body.free
        unindexed = (REAL, INT, CURVE, RANDOM) if is_named else (REAL, INT, CURVE)
        for v in (v for v in binder.body.free if v.sort in unindexed and v.value != i):
            if not _has_subscript(v.value, i, indices):
                is_one_word = not binder.is_idle and v in outside(written[-1], i)  # as xi may be
                if is_one_word or not _is_run_together(v.value, i, indices):
                    continue
            stem = _plain(v.value).partition("_")[0] if "_" in _plain(v.value) else v.value[0]
            term = f"{stem}[{i}] for a term of a sequence, or " * (binder.bound.sort == INT)
            advice = f"Write {term}a formula in {i} with its *, or rename it if it is a constant"
            raise does_not_vary(v, binder, advice)


def _is_run_together(name: str, index: str, indices: Collection[str]) -> bool:
    """As ai and aij are a letter with its subscript, and xy is a product."""
    first, rest = name[0], name[1:]
    if first == index and len(rest) == 1:
        return rest.isalpha() and name not in (*_SHORT_WORDS, "mu", "nu", "xi")
    return index in rest and (rest in indices or all(letter in indices for letter in rest))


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
    spelt = greek_name(index) or index
    if piece not in GREEK and GREEK.keys() & {piece.removeprefix(spelt), piece.removesuffix(spelt)}:
        return True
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
    return words[-1].replace("lamda", "lambda") if words[:2] == ["greek", "small"] else None
