"""Exact sums of logarithms, which settle ties that no precision can, such as log(1000)/log(10)."""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction


class Logarithms:
    """A fraction, plus rational multiples of the logarithms of whole numbers.

    The bases are kept coprime, so the sum is 0 only if nothing is left of it.
    """

    def __init__(self, constant: Fraction, terms: Iterable[tuple[int, Fraction]] = ()) -> None:
        self.constant, self.multiples = constant, dict[int, Fraction]()
        waiting = list(terms)
        while waiting:
            base, multiple = waiting.pop()
            if base == 1 or not multiple:
                continue
            other = next((each for each in self.multiples if math.gcd(each, base) > 1), None)
            if other is None:
                self.multiples[base] = multiple
                continue
            shared, its = math.gcd(other, base), self.multiples.pop(other)
            waiting += [
                (shared, multiple + its),
                (base // shared, multiple),
                (other // shared, its),
            ]

    @classmethod
    def of(cls, x: Fraction) -> Logarithms:
        """The logarithm of a positive fraction. Its twos, which are many, come off at once."""
        terms = []
        for part, sign in ((x.numerator, Fraction(1)), (x.denominator, Fraction(-1))):
            twos = (part & -part).bit_length() - 1
            terms += [(part >> twos, sign), (2, sign * twos)]
        return cls(Fraction(0), terms)

    def __add__(self, other: Logarithms) -> Logarithms:
        terms = [*self.multiples.items(), *other.multiples.items()]
        return Logarithms(self.constant + other.constant, terms)

    def __mul__(self, factor: Fraction | int) -> Logarithms:
        terms = [(base, multiple * factor) for base, multiple in self.multiples.items()]
        return Logarithms(self.constant * factor, terms)

    def equals(self, other: Logarithms) -> bool:
        return (self + other * -1).as_fraction() == 0

    def as_fraction(self) -> Fraction | None:
        return None if self.multiples else self.constant

    def exp_as_fraction(self, most_bits: int) -> Fraction | None:
        bits = sum(abs(multiple) * base.bit_length() for base, multiple in self.multiples.items())
        if self.constant or bits > most_bits:
            return None
        product = Fraction(1)
        for base, multiple in self.multiples.items():
            if (root := _whole_root(base, multiple.denominator)) is None:
                return None
            product *= Fraction(root) ** multiple.numerator
        return product


def _whole_root(n: int, degree: int) -> int | None:
    if degree > n.bit_length():
        return None
    root = 1 << -(-n.bit_length() // degree)
    while (smaller := ((degree - 1) * root + n // root ** (degree - 1)) // degree) < root:
        root = smaller  # Newton's method, from above
    return root if root**degree == n else None
