#!/usr/bin/env python
"""The same command line as `qfsum`."""

from summarizer.cli import main

if __name__ == "__main__":
    main()
