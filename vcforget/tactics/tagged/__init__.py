"""The search's use of the lemmas that it is handed. It knows none of them by name."""
