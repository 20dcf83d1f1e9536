"""All the code that a verdict depends on. It imports nothing else of vcforget, and no SymPy."""
