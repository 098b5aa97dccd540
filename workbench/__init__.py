"""The Django project: settings, accounts, screens and commands."""

VERSION = "0.1.0"
