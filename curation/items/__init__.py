"""Writing items: their revisions, the audit, the second reading, and retiring them."""
