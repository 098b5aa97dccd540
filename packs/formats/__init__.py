"""The files of a release, in plain Python. The same content always gives the same files."""
