"""Invented songs and a judgements database for the annotation tests."""

import csv

import pytest

from louvor.annotation.database import Database, Judgement
from louvor.annotation.identity import fingerprint
from louvor.corpus.own_songs import SAMPLE
from louvor.songs.readers import read_songs


@pytest.fixture
def songs():
    return list(read_songs(SAMPLE))


@pytest.fixture
def queue(songs):
    return {fingerprint(song.text): song for song in songs}


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path / "judgements.db", create=True)


@pytest.fixture
def judge(database):
    """Store a label of `song` from each of several people, in turn."""

    def store(song, *labels, **details):
        for number, label in enumerate(labels, 1):
            judgement = Judgement(fingerprint(song.text), f"annotator {number}", label, **details)
            database.add(judgement, song)
        return judgement

    return store


@pytest.fixture
def table(tmp_path):
    def write(*rows, name="table.csv"):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return tmp_path / name

    return write
