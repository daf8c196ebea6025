"""`python -m listbuilder` is the `rollcall` command."""

from listbuilder.cli import main

main()
