"""What the notebooks call. The pictures are in `vcforget.book.figures`."""

from vcforget import memory

memory.tune()  # first, since to declare the steps makes many objects too

from vcforget.book.confirming import agrees, confirm, exercise
from vcforget.book.editing import as_weights, closed_form, exact, require, series
from vcforget.book.showing import beside, proof, step

__all__ = [
    "agrees", "as_weights", "beside", "closed_form", "confirm", "exact", "exercise", "proof",
    "require", "series", "step",
]  # fmt: skip
