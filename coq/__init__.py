"""The second checker: Coq rechecks the steps that need no probability. Not part of the wheel."""
