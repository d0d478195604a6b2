import csv
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from louvor.corpus.entry import Entry
from louvor.studies.authorship.attribution import Attribution
from louvor.studies.authorship.texts import gather, with_placeholders
from louvor.studies.experiments.catalogue import Spec

HABITS = {"Grupo A": "serra", "Grupo $B$ $": "maré", "=Grupo <C>": "cidade"}
WORDS = "luz rio casa canto vida paz vento porta campo noite dia barco pedra chuva trigo fonte"


def invented(seed=0, each=14):
    """Songs of three stanzas, whose author shows in one word."""
    random = np.random.default_rng(seed)

    def stanza(habit):
        return "\n".join(" ".join([*random.choice(WORDS.split(), 5), habit]) for _ in range(2))

    return [
        Entry("", "\n\n".join(stanza(habit) for _ in range(3)), "", author=author)
        for author, habit in HABITS.items()
        for _ in range(each)
    ]


@pytest.fixture
def table(tmp_path):
    with (tmp_path / "songs.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("autor", "letra"), *((song.author, song.text) for song in invented())])
    return tmp_path / "songs.csv"


def test_placeholders():
    text = (
        "@ana, vem dia 04/10/2021 às 8:30 ou 19h: são 1.200 vozes em https://exemplo.invalid/a?b=1 (A7, 2x)"
    )
    assert with_placeholders(text) == "REF, vem dia DATE às TIME ou TIME: são NUM vozes em URL (A7, 2x)"


@given(st.integers(0, 1000), st.booleans())
def test_a_songs_stanzas_and_covers_stay_on_one_side(seed, by_stanza):
    songs = invented()
    songs += [Entry("", f"{song.text} de novo", "", author="grupo a") for song in songs[10:18]]
    songs += [
        Entry("", "só três palavras", "", author="Grupo A"),
        *(Entry("", song.text, "", author="Desconhecido") for song in invented(1, 3)),
    ]
    pool = gather(songs, by_stanza, 15, seed)
    train, test = pool.samples(pool.most)
    assert sorted(pool.names) == sorted(HABITS)
    assert len(set(np.bincount(train.labels))) == len(set(np.bincount(test.labels))) == 1
    assert len(test) / (len(train) + len(test)) == pytest.approx(0.3, abs=0.06)
    assert "só três palavras" not in train.texts + test.texts
    for song in songs[:42]:
        assert not all(any(text[:50] in song.text for text in side.texts) for side in (train, test))


def test_the_study_saves_a_model_that_names_authors(cli, table, tiny_base, tmp_path):
    out, models = tmp_path / "out", ["classical", "cnn", f"lora:{tiny_base}"]
    options = ["--unit", "stanzas", "--trees", 5, "--epochs", 1, "--sizes", 10, 30, "--format", "json"]
    result = cli("authorship", table, "-o", out, "--models", *models, *options)
    report = json.loads(result.out)
    assert result.code == 0 and len(report["rows"]) == 2 * 14
    assert report["chance"] == pytest.approx(1 / 3) and min(report["f1"].values()) > 0.9
    assert np.sum(report["confusion"], axis=1).tolist() == [9, 9, 9]
    assert len(list(out.glob("*.png"))) == 3

    for text, author in (("O vento na maré\nA luz na maré", "Grupo $B$ $"), ("Amém", None)):
        row = json.loads(cli("authorship", "-", "--model", out, "--format", "jsonl", stdin=text).out)
        assert row["author_1"] == author and bool(row["note"]) == (author is None)
    assert cli("authorship", table, "--model", out, "-o", table).code == 2
    (out / "authors.safetensors").write_bytes(b"cut")
    assert "damaged" in cli("authorship", table, "--model", out).err


@pytest.mark.parametrize("authors", [2, 3])
def test_the_saved_model_is_the_one_that_was_measured(tmp_path, authors):
    train, test = gather(invented(), False, authors, 0).samples(10)
    Attribution.fit(train).save(tmp_path)
    saved, measured = Attribution.load(tmp_path), Spec("svm", "all").build()
    measured.fit(train, train, 0)
    margins = saved.features.transform(test.texts) @ saved.weights.T + saved.biases
    assert margins[:, -1] == pytest.approx(measured.scores(test.texts)[:, -1], abs=1e-5)


def test_too_little_data_gets_a_message(cli, table, tmp_path):
    assert "allow sizes from" in cli("authorship", table, "--sizes", 500).err
    assert "not authors" in cli("authorship", table, "--models", "keywords").err
    assert "no song has an author" in cli("authorship", "-", stdin="Uma linha só de letra").err
