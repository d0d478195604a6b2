from collections import Counter
from dataclasses import replace

import pytest

from louvor.annotation import rounds
from louvor.annotation.guideline import guideline, key_words
from louvor.annotation.identity import Known
from louvor.annotation.ordering import (
    choose,
    in_proportion,
    least_sure_first,
    practice_songs,
    reference_label,
)
from louvor.annotation.rounds import Round
from louvor.songs.labels import THEMES
from louvor.songs.song import Song


def test_every_prefix_is_in_proportion_whatever_the_order_of_the_input():
    sizes = {"Grupo A": 120, "Grupo B": 60, "Grupo C": 20}
    songs = [Song("", f"{author} {n}", author=author) for author, size in sizes.items() for n in range(size)]
    drawn = in_proportion(songs)
    for length in (10, 30, 77, 200):
        counts = Counter(song.author for song in drawn[:length])
        assert all(abs(counts[author] - size * length / 200) < 1.5 for author, size in sizes.items())
    assert drawn == in_proportion(songs[::-1]) != in_proportion(songs, seed=1)


def test_the_least_sure_come_first(songs):
    assert least_sure_first(songs[:4], [0.99, None, 0.45, 0.2]) == [songs[i] for i in (2, 3, 0, 1)]


def test_copies_and_unusable_songs_are_not_drawn(songs):
    given = [songs[0], replace(songs[0], id="copy", text=songs[0].text.upper()), Song("x", ""), *songs[1:]]
    chosen, passed = choose(given, Known({}), 3)
    assert (list(chosen.values()), passed.total()) == (songs[:3], 2)


def test_the_practice_round_is_balanced():
    assert Counter(map(reference_label, practice_songs().values())) == {0: 6, 1: 6}


def test_a_song_is_held_for_one_person_until_they_seem_to_have_left(database, queue, monkeypatch):
    labelling, (first, second, *_) = Round(database, queue, overlap=0), queue
    assert [labelling.turn(person).key for person in "aba"] == [first, second, first]
    monkeypatch.setattr(rounds, "HOLD_SECONDS", 0)
    assert labelling.turn("c").key == first
    assert labelling.answer("a", first, 1)  # late, but not lost


@pytest.mark.parametrize(("people", "given_to"), [(2, 2), (None, 4)])
def test_people_caps_the_overlap(database, queue, people, given_to):
    labelling = Round(database, queue, overlap=1, people=people)
    assert [labelling.turn(person).key for person in "abcd"].count(next(iter(queue))) == given_to


def test_a_song_that_one_person_cannot_judge_goes_to_the_next(database, queue):
    labelling = Round(database, queue, overlap=0)
    key = labelling.turn("a").key
    labelling.answer("a", key, None)
    assert labelling.turn("a").key != key == labelling.turn("b").key


def test_undo_and_restart(database, queue):
    labelling, (first, second, *_) = Round(database, queue), queue
    for key in (first, second):
        labelling.answer("a", key, 1, "dúvida")
    assert not labelling.answer("a", second, 0)

    labelling = Round(database, queue)
    assert labelling.undo("a", second).comment == "dúvida"
    assert labelling.undo("a", second) is None
    turn = labelling.turn("a")
    assert (turn.key, turn.done, turn.left, turn.last.song) == (second, 1, len(queue) - 1, first)
    labelling.answer("a", second, 0)
    assert [(one.label, one.informed) for one in database.judgements()] == [(1, False), (0, True)]


def test_key_words_are_marked_and_the_text_is_kept():
    text = "GLÓRIA ao Senhor, louvai!\nA senhora adormeceu, adeus"
    pieces = key_words(text)
    assert "".join(piece for piece, _ in pieces) == text
    assert [piece for piece, marked in pieces if marked] == ["GLÓRIA", "Senhor", "louvai"]


def test_the_two_guidelines_match_line_for_line():
    assert len(guideline("pt").splitlines()) == len(guideline("en").splitlines())
    assert all(f"`{theme}`" in guideline(lang) for theme in THEMES for lang in ("pt", "en"))
