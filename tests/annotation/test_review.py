import json
import random
from dataclasses import replace

import pytest

from louvor.annotation.review import rank
from louvor.corpus.entry import Entry
from louvor.corpus.store import load_split
from louvor.songs.readers import read_songs
from louvor.songs.text import words

SHARED = words("eu o meu com em uma sempre hoje quando pra vem sou tudo mais onde assim bem")
TELLING = [words("estrada luta povo vitoria historia viagem"), words("santo digno exalto adoro rei trono")]


def invented(count=200, telling=TELLING):
    """Songs of random words, some of which tell the label."""
    draw = random.Random(0)
    return [
        Entry(
            f"s{n}",
            " ".join(draw.choices(SHARED + telling[n % 2], k=30)),
            "invented",
            author=f"Grupo {n // 10}",
            label=n % 2,
        )
        for n in range(count)
    ]


def test_flipped_labels_rise_to_the_top_and_stay_as_they_are():
    songs = invented()
    flipped = random.Random(1).sample(songs, 10)
    for song in flipped:
        song.label = 1 - song.label
    labels = [song.label for song in songs]
    assert sum(suspect.song in flipped for suspect in rank(songs)[:20]) >= 7
    assert [song.label for song in songs] == labels


def test_versions_that_disagree_rise_though_the_model_cannot_tell():
    songs = invented(telling=[[], []])
    songs.append(replace(songs[0], id="cover", author="Grupo Z", label=1, text=songs[0].text + " amém"))
    top = {suspect.song.id: suspect.disagreeing for suspect in rank(songs)[:20]}
    assert (top["cover"], top["s0"]) == (("s0",), ("cover",))


def test_a_song_is_not_vouched_for_by_its_own_author():
    songs = invented(telling=[[], []])
    for song in songs:
        song.label = int(song.author[-1]) % 2
        song.text += f" assinatura{song.author[6:]}" * 5
    assert sum((suspect.p_worship > 0.5) == suspect.song.label for suspect in rank(songs)) < 0.7 * len(songs)


def test_a_table_by_one_author_becomes_a_queue(cli, table, tmp_path):
    songs = invented(60)
    songs[7].label = 0
    rows = [[song.id, "Grupo A", song.label, song.text] for song in songs]
    path = table(["id", "autor", "rótulo", "letra"], *rows, ["x", "", "", "sem rótulo"])
    result = cli("review", path, "--top", 5, "-o", tmp_path / "queue.csv")
    assert "too few authors" in result.err
    assert "1: no label" in result.err
    queue = list(read_songs(tmp_path / "queue.csv"))
    assert (len(queue), queue[0].id, queue[0].text) == (5, "s7", songs[7].text)
    assert cli("review", path, "-o", path).code == 2


@pytest.mark.parametrize("splits", [[], ["train", "test"]])
def test_a_corpus_is_reviewed_on_train_unless_asked(cli, sample_corpus, splits):
    result = cli("review", sample_corpus, "--format", "jsonl", *(f"--split={split}" for split in splits))
    expected = {song.id for split in splits or ["train"] for song in load_split(sample_corpus, split)}
    assert {json.loads(line)["id"] for line in result.out.splitlines()} == expected


def test_one_label_only_gets_one_line(cli, table):
    result = cli("review", table(["label", "text"], *([1, song.text] for song in invented(20))))
    assert (result.code, result.err) == (
        1,
        "louvor: a review needs at least 5 songs with each of the two labels\n",
    )
