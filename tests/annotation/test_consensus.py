from dataclasses import replace

import pytest

from louvor import clean, read_songs
from louvor.annotation.consensus import read_judgements
from louvor.corpus.store import load_all
from louvor.errors import InputError
from louvor.songs.readers.tables import read_table


@pytest.fixture
def judged(database, judge, songs):
    judge(songs[0], 1, 1, 0, comment='=1+1; "aspas"\noutra linha')
    judge(songs[1], 0, None)
    judge(songs[2], 1, 0)
    judge(songs[3], 1, practice=True)
    database.undo(judge(songs[4], 1))
    return {songs[0].id: 1, songs[1].id: 0}


def test_only_a_majority_of_standing_answers_gives_a_label(database, judged):
    assert read_judgements(database.path)() == judged


@pytest.mark.parametrize("options", [["a.csv"], ["a.xlsx"], ["a.jsonl"], ["a.csv", "--long"]])
def test_an_export_says_what_the_database_does(cli, database, judged, tmp_path, options):
    output = tmp_path / options[0]
    assert cli("annotate", "--db", database.path, "--export", output, *options[1:]).code == 0
    assert read_judgements(output)() == judged
    exported, stored = (cli("agreement", path, "--format", "json") for path in (output, database.path))
    assert exported.out == stored.out != ""
    assert '=1+1; "aspas"\noutra linha' in "".join(map(str, next(read_table(output, ["id"])).values()))


def test_a_corpus_is_built_from_the_export(cli, database, judged, songs, tmp_path):
    cli("annotate", "--db", database.path, "--export", tmp_path / "a.csv")
    assert cli("corpus", "build", "--from", tmp_path / "a.csv", "-o", tmp_path / "corpus").code == 0
    built = {entry.id: (entry.label, entry.label_source) for entry in load_all(tmp_path / "corpus")}
    assert built == {id: (label, "people") for id, label in judged.items()} | {songs[2].id: (None, None)}


def test_a_plain_table(table):
    path = table(["ID", "Classificação"], [1, "ADORACAO"], [2, "não adoração"], [3, ""], [4, 1], [4, 0])
    assert read_judgements(path)() == {"1": 1, "2": 0}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["id", "label"], [1, "talvez"]], "unknown label"),
        ([["title", "label"], ["Hino", 1]], "no id column"),
        ([["id", "label", "text"], [1, 1, "uma letra"], [1, 0, "outro canto"]], "two different lyrics"),
    ],
)
def test_a_doubtful_table_is_refused(table, rows, message):
    with pytest.raises(InputError, match=message):
        read_judgements(table(*rows))


def test_labels_follow_the_words_when_ids_move(database, judged, songs):
    moved = [replace(songs[0], id="new"), replace(songs[9], id=songs[0].id)]
    corrected = replace(songs[1], text=songs[1].text + " amém")
    assert read_judgements(database.path)([*moved, corrected]) == {"new": 1, songs[1].id: 0}


def test_two_songs_that_came_with_one_id_stay_apart(database, judge, songs):
    one, other = (replace(song, id="1") for song in songs[:2])
    judge(one, 1)
    judge(other, 0)
    by_id = read_judgements(database.path)()
    assert sorted(by_id.values()) == [0, 1]
    assert "1" not in by_id
    assert read_judgements(database.path)([other]) == {"1": 0}
    assert read_judgements(database.path)([one, other]) == {}


def test_a_build_from_a_sorted_table_gives_each_label_to_its_own_song(
    cli, database, judge, songs, table, tmp_path
):
    first, second = read_songs(table(["letra"], [songs[0].text], [songs[1].text]))
    judge(first, 1)
    judge(second, 0)
    path = table(["letra"], *([songs[row].text] for row in (1, 2, 0, 0)))
    assert next(read_songs(path)).id == first.id
    result = cli("corpus", "build", "--from", path, "--judgements", database.path, "-o", tmp_path / "corpus")
    assert result.code == 0, result.err
    built = [(entry.text, entry.label) for entry in load_all(tmp_path / "corpus")]
    assert built == [(clean(songs[row].text), label) for row, label in ((1, 0), (2, None), (0, 1))]
