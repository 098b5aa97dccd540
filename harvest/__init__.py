"""Candidates for items: pulling the quarry, the harvest rules, duplicates and triage.

`quarry` reads the graph, `rules` and `quoting` make findings, and `matching` compares them. Those
are plain Python. The verbs are in `pulling`, `additions` and `triage`; `queue` reads the result.
"""
