"""The two ways in which the kernel says no."""


class MalformedError(ValueError):
    """A term or a request that has no meaning."""


class RefusedError(Exception):
    """A rule does not apply or could not decide. It says nothing about the claim's truth."""
