"""The error for input that vcforget cannot use."""


class InputError(ValueError):
    """Input that is malformed, outside its range or past a limit of size."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows the cause alone, since the calls beneath it are ours."""
        return [f"{type(self).__name__}: {self}"]
