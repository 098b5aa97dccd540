"""Matching by words: passages to candidates, and candidates to each other and to items.

Plain Python, without Django. `passages` and `duplicates` load numpy and scipy, so verbs import
those two when called.
"""
