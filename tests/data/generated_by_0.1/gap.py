# Written by `vcforget generate`. Do not edit.
# Version 1, fingerprint 1335aff8136b1c45645caadd595f8e14d1d22ddc4d28ad325ac6b392167a3335
# fmt: off
# ruff: noqa

import numpy as np


def gap(*, x):
    """√(x + 1) − √x

    For x >= 0. Rewritten, in a form that is proved equal to it.
    """
    x = np.asarray(x, np.float64)
    if not np.all(np.isfinite(x)):
        raise ValueError('x must be a finite number')
    with np.errstate(all='ignore'):
        if not np.all(x >= 0):
            raise ValueError('gap needs x >= 0')
        return 1 / (np.sqrt(x + 1) + np.sqrt(x))
