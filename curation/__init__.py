"""Items and their revisions, citations, approvals and flags."""
