"""Making citations, keeping them checked against the newest edition, and what the checks say."""
