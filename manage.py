#!/usr/bin/env python
"""The `rollcall` command, under the name Django developers expect."""

from listbuilder.cli import main

if __name__ == "__main__":
    main()
