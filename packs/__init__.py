"""Releases of packs, their file formats, and the guidance looked up in them."""
