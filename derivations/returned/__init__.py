"""The steps that state what `vcforget.width` and its relatives return, each in one piece."""
