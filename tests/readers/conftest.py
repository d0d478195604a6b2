"""Ways to make an input and read it."""

import pytest

from louvor.songs.readers import read_songs


@pytest.fixture
def save(tmp_path):
    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(save):
    """The songs of a file with this name and content."""
    return lambda name, content, **options: list(read_songs([save(name, content)], **options))


@pytest.fixture
def tolerant():
    """The songs under some paths, and the messages about what could not be read."""

    def run(*paths, **options):
        errors = []
        return list(read_songs(paths, on_error=errors.append, **options)), [str(error) for error in errors]

    return run
