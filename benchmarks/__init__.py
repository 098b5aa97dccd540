"""The figures of docs/figures.md. A benchmark is a module whose `measure` yields them."""
