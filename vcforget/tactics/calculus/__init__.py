"""Derivatives, integrals and limits, each replaced by a value or a bound that is proved."""
