"""Terms and verdicts, shown to people and to programs."""
