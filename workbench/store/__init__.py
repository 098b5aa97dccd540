"""Keeping the work safe: the file store, setting up and upgrading the database, and backups."""
