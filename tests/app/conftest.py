"""One running page for all of these tests, and invented songs to give it."""

import csv
import socket

import pytest

from louvor.app.page import STYLE, build_page
from louvor.app.serving import serve
from louvor.corpus.own_songs import SAMPLE
from louvor.inference.classifier import Classifier
from louvor.songs.readers import read_songs


@pytest.fixture(scope="session")
def classifier():
    return Classifier()


@pytest.fixture(scope="session")
def songs():
    return list(read_songs(SAMPLE))


@pytest.fixture(scope="session")
def free_port():
    def find():
        with socket.create_server(("127.0.0.1", 0)) as probe:
            return probe.getsockname()[1]

    return find


@pytest.fixture(scope="session")
def url(classifier, free_port):
    page = build_page(classifier)
    yield serve(page, port=free_port(), block=False, css_paths=STYLE)
    page.close(verbose=False)


@pytest.fixture
def table(tmp_path):
    """Write songs as a Brazilian spreadsheet would, and give the path."""

    def write(songs, name="músicas.csv"):
        with (tmp_path / name).open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file, delimiter=";")
            writer.writerow(["id", "Título", "Autor", "Ano", "Letra"])
            writer.writerows([song.id, song.title, song.author, song.year, song.text] for song in songs)
        return tmp_path / name

    return write
