"""The classes and distributions on which printed claims fail."""

from vcforget.proofs import Witness, finite_model

from ..setting import HALF


def _uniform(mistakes: list[list[bool]], about: str) -> Witness:
    points = len(mistakes[0])
    return finite_model([f"1/{points}"] * points, mistakes=mistakes, horizon=0, about=about)


OPPOSITES = finite_model([HALF, HALF], about="a classifier and its opposite, with fair-coin labels")
RARE_MISTAKES = finite_model(["1/10", "9/10"], about="a classifier that errs with probability 1/10")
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
