#!/usr/bin/env python
"""The `ppp` command, under the name that Django developers expect."""

from workbench.cli import main

if __name__ == "__main__":
    main()
