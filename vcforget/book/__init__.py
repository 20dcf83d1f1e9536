"""What the notebooks call. The pictures are in `vcforget.book.figures`."""

from vcforget.book.confirming import agrees, confirm, exercise
from vcforget.book.showing import beside, proof, step

__all__ = ["agrees", "beside", "confirm", "exercise", "proof", "step"]
