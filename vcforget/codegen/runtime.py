"""Running a formula: in doubles with a bound on the error, and again where that is too large."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from vcforget.codegen.arguments import COUNTABLE, MAX_DIGITS, Range, broadcast_shape, nearest, shown
from vcforget.codegen.rounded import ROUNDED, Rounded, as_rounded, everywhere
from vcforget.errors import InputError

Floats: TypeAlias = NDArray[np.float64]
Precise: TypeAlias = Any  # an int, float, Fraction, Decimal, mpf, or decimal text such as "1e-400"
# Functions of an arithmetic and the arguments, all equal. The first is the best in doubles.
Forms: TypeAlias = Sequence[Callable[..., Any]]
MAX_BITS = 2**15  # of precision, for a double
_FIRST_BITS = 128
_BLOCK = 2**15  # values at a time, so that the intermediate arrays stay in the cache
_PATIENCE = 1.0  # seconds between reports of progress


@cache
def _slow_arithmetic() -> Any:
    from vcforget.codegen.intervals import Intervals

    return Intervals


def enclosures(
    forms: Forms, point: Sequence[Fraction], bits: int = _FIRST_BITS, most: int = MAX_BITS
) -> Iterator[tuple[Any, int]]:
    """Certain bounds on the value, each with its precision, which rises from `bits` to `most`."""
    while True:
        for form in reversed(forms):
            m = _slow_arithmetic()(bits)
            yield m.multiply(form(m, *map(m.number, point)), 1), bits
        if bits >= most:
            return
        bits = min(4 * bits, most)


class Formula:
    """An expression, the conditions under which it is defined, and the range of each argument."""

    def __init__(
        self, forms: Forms, ranges: dict[str, Range], *conditions: tuple[Forms, str]
    ) -> None:
        self._forms, self._ranges, self._conditions = forms, ranges, conditions

    def __call__(self, *values: Any) -> Any:
        numbers = []
        for value, allowed in zip(values, self._ranges.values(), strict=True):
            is_double = isinstance(value, float) or (type(value) is int and abs(value) < COUNTABLE)
            if not is_double or not allowed.holds(float(value)) or (allowed.whole and value % 1):
                return self.on_arrays(values)[0]
            numbers.append(Rounded(np.float64(value), 0.0, None, allowed.whole))
        with np.errstate(all="raise"):
            result, is_sure, _ = self._quickly(numbers)
        return float(result) if is_sure else self._slowly(*values)

    def on_arrays(self, values: Sequence[Any]) -> tuple[Any, int]:
        """The results, and how many of them took the slow path."""
        pairs = zip(self._ranges.items(), values, strict=True)
        arrays = {name: allowed.as_array(name, x) for (name, allowed), x in pairs}
        shape = broadcast_shape(arrays)
        single = {n: self._read(n, x.reshape(())) for n, x in arrays.items() if x.size == 1}
        flat = {n: np.broadcast_to(x, shape).reshape(-1) for n, x in arrays.items()}
        result, doubtful = np.empty(math.prod(shape)), list[int]()
        slowly = lru_cache(maxsize=4096, typed=True)(self._slowly)

        def recompute(place: int) -> None:
            result[place] = slowly(*(x.item(place) for x in flat.values()))

        for start in range(0, len(result), _BLOCK):
            block = slice(start, start + _BLOCK)
            numbers = [single.get(n) or self._read(n, x[block]) for n, x in flat.items()]
            with np.errstate(all="raise"):
                result[block], is_sure, refused = self._quickly(numbers)
            if refused is not None:
                recompute(start + refused)  # which raises, before any long wait
            if not everywhere(is_sure):
                places = np.flatnonzero(np.broadcast_to(~is_sure, result[block].shape))
                doubtful += (start + places).tolist()
        for place in _with_progress(doubtful):
            recompute(place)
        return result.reshape(shape) if shape else result.item(), len(doubtful)

    def roughly(self, *values: Any) -> Any:
        """With no check and no promise, for choosing among values of which any would do."""
        numbers = [Rounded(np.asarray(x, float)[()]) for x in values]
        with np.errstate(all="raise"):
            return self._forms[0](ROUNDED, *numbers).value

    def _read(self, name: str, array: Any) -> Rounded:
        self._ranges[name].require(name, array)
        number = as_rounded(array)
        number.is_whole |= self._ranges[name].whole
        return number

    def _quickly(self, numbers: Sequence[Rounded]) -> tuple[Any, Any, int | None]:
        """The values, where they are sure to be right, and a place where a condition fails."""
        is_sure: Any = np.True_
        for forms, _ in self._conditions:
            holds, is_decided = forms[0](ROUNDED, *numbers)
            if not (everywhere(holds) and everywhere(is_decided)):
                is_sure = is_sure & holds & is_decided
                if (fails := is_decided & ~holds).any():
                    return math.nan, np.False_, int(fails.argmax())
        found = self._forms[0](ROUNDED, *numbers)
        return found.value, is_sure & found.is_accurate(), None

    def _slowly(self, *values: Any) -> float:
        point, forms = [Fraction(x) for x in values], self._forms
        if unmet := self._unmet(point, MAX_BITS):
            if not self._passes_in_doubles(point):
                raise unmet
            forms = forms[-1:]  # as written, since no other form is proved equal to it there
        for found, bits in enclosures(forms, point):
            low, high = found.doubles()
            # Either neighbour will do, but at the ends of the doubles' range we try for the nearer.
            is_inside = sys.float_info.min < abs(low) + abs(high) < math.inf
            if low == high or (found.is_within(64) and (is_inside or bits == MAX_BITS)):
                return float(high)
        short = f"13 digits were not reached with {MAX_BITS} bits"
        raise unmet or InputError(short + self._at(point))

    def _passes_in_doubles(self, point: Sequence[Fraction]) -> bool:
        """The double 0.1 is above a tenth, yet whoever passes it for p <= 0.1 means the edge."""
        if any(x != nearest(x) for x in point):
            return False
        numbers = [as_rounded(np.asarray(float(x))) for x in point]
        with np.errstate(all="raise"):
            return all(forms[-1](ROUNDED, *numbers)[0] for forms, _ in self._conditions)

    def precisely(self, digits: int | None, *values: Precise) -> Any:
        """An mpmath number that is good to `digits`, or to mpmath's working precision."""
        import mpmath

        if digits is not None and (type(digits) is not int or not 1 <= digits <= MAX_DIGITS):
            raise InputError(f"digits must be a whole number in [1, {MAX_DIGITS}], not {digits!r}")
        pairs = zip(self._ranges.items(), values, strict=True)
        point = [allowed.exactly(name, x) for (name, allowed), x in pairs]
        wanted = mpmath.mp.prec if digits is None else mpmath.libmp.dps_to_prec(digits)
        if unmet := self._unmet(point, most := 4 * wanted + MAX_BITS):
            raise unmet
        is_negligible = False
        for found, _ in enclosures(self._forms, point, wanted + 64, most):
            if found.is_within(wanted + 10):
                return found.as_mpf(wanted)
            is_negligible |= found.is_below(-most // 2) and (found * found > 0).exact is None
        if is_negligible:
            return mpmath.mpf(0)  # no precision tells an exact 0 from its neighbours
        raise InputError(f"the value was not found with {most} bits{self._at(point)}")

    def _unmet(self, point: Sequence[Fraction], most: int) -> InputError | None:
        for forms, message in self._conditions:
            verdicts = (found.exact for found, _ in enclosures(forms, point, most=most))
            if not (holds := next((each for each in verdicts if each is not None), None)):
                unsure = f", which {most} bits did not decide" * (holds is None)
                return InputError(message + unsure + self._at(point))
        return None

    def _at(self, point: Sequence[Fraction]) -> str:
        named = [f"{name}={shown(x)}" for name, x in zip(self._ranges, point, strict=True)]
        return f" (at {', '.join(named)})" if named else ""


def _with_progress(places: Sequence[int]) -> Iterator[int]:
    def report(done: int, end: str) -> None:
        line = f"\rrecomputing in higher precision: {done:,} of {len(places):,} points"
        print(line, end=end, file=sys.stderr, flush=True)

    started = reported = time.monotonic()
    for done, place in enumerate(places):
        if time.monotonic() > reported + _PATIENCE:
            reported = time.monotonic()
            report(done, "")
        yield place
    if reported > started:
        report(len(places), "\n")
