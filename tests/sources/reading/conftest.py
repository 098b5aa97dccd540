import pytest

from sources.reading.parsing import parse


@pytest.fixture(scope="session")
def parsed(tmp_path_factory):
    """Reads a file's bytes in this process, which is quicker than starting a worker."""
    path = tmp_path_factory.mktemp("reading") / "file"

    def read(content, kind="pdf"):
        path.write_bytes(content)
        return parse(path, kind)

    return read
