"""The notebooks, which ship with the package for `vcforget notebooks` to copy."""
