from tests.packs.conftest import team

__all__ = ["team"]
