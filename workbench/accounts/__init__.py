"""Accounts, roles and the ways to sign in."""
