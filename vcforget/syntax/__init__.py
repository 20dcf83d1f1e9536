"""Terms to and from text, LaTeX and SymPy."""
