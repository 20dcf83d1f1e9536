"""The error for input that vcforget cannot use."""


class InputError(ValueError):
    """Input that is malformed, outside its range or past a limit of size."""
