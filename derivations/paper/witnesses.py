"""The classes and distributions on which printed claims fail."""

from fractions import Fraction

from vcforget.derivations.setting import HALF, coin
from vcforget.kernel.models import FiniteModel, Memoriser
from vcforget.proofs.witnessing import Witness


def _uniform(table: list[list[bool]], about: str, horizon: int = 0) -> Witness:
    law = (Fraction(1, len(table[0])),) * len(table[0])
    return Witness({}, FiniteModel(tuple(map(tuple, table)), (law,), horizon), about)


OPPOSITES = Witness({}, coin(HALF), "a classifier and its opposite, with fair-coin labels")
RARE_MISTAKES = Witness({}, coin(Fraction(1, 10)), "a classifier that errs with probability 1/10")
ONE_COIN = _uniform([[True, False]], "one classifier, which errs on a fair coin")
FOUR_POINTS = _uniform(
    [[(x == j) != y for x in range(4) for y in (False, True)] for j in range(4)],
    "x uniform on 4 points, y a fair coin, and the classifiers 1[x = j]",
)
TEN_POINTS = _uniform(
    [[x == j for x in range(10)] for j in range(10)],
    "x uniform on 10 points, y = 0, and the classifiers 1[x = j]",
)
THRESHOLDS = _uniform(
    [[x < cut for x in range(6)] for cut in range(7)],
    "thresholds on a line, with the six samples at six different points",
)


def memoriser(points: int, size: int) -> Witness:
    about = (
        f"x uniform on {points:,} points, y = 1, and a classifier for each set of {size} or fewer"
    )
    return Witness({}, Memoriser(points, size), about)
