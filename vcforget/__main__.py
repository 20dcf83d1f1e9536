"""`python -m vcforget` is the `vcforget` command."""

import sys

from vcforget.commands.main import main

if __name__ == "__main__":
    sys.exit(main())
