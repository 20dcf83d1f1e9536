"""Spoils every proved statement, and asks the step's own proof to prove the spoilt one."""
