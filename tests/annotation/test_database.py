import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from louvor.annotation.database import Database
from louvor.annotation.rounds import Round
from louvor.errors import InputError

TEN_WRITERS = """
import itertools, os, sys, threading
from louvor.annotation.database import Database, Judgement
from louvor.songs.song import Song

database = Database(sys.argv[1], create=True)

def write(person):
    for number in map(str, itertools.count()):
        database.add(Judgement(number, person, 1), Song(number, "letra inventada"))
        os.write(1, f"{number} {person}\\n".encode())

for person in "abcdefghij":
    threading.Thread(target=write, args=[person]).start()
"""


def test_a_killed_process_loses_no_confirmed_judgement(tmp_path):
    path = tmp_path / "j.db"
    with subprocess.Popen(
        [sys.executable, "-c", TEN_WRITERS, path], stdout=subprocess.PIPE, text=True
    ) as child:
        confirmed = [child.stdout.readline() for _ in range(60)]
        child.kill()
        confirmed += child.stdout.readlines()
    assert set(confirmed) <= {f"{one.song} {one.annotator}\n" for one in Database(path).judgements()}


def test_ten_people_at_once_get_the_set_overlap(database, queue):
    labelling = Round(database, queue, overlap=0.1)

    def work(person):
        while key := labelling.turn(person).key:
            assert labelling.answer(person, key, 1)

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(work, "abcdefghij"))
    stored = [one.song for one in Database(database.path).judgements()]
    assert [stored.count(key) for key in queue] == ([10] + [1] * 9) * (len(queue) // 10)


@pytest.mark.parametrize(
    ("change", "message"),
    [("PRAGMA user_version = 99", "newer louvor"), ("PRAGMA application_id = 0", "not a louvor")],
)
def test_a_newer_or_foreign_database_is_refused_untouched(database, change, message):
    with closing(sqlite3.connect(database.path)) as connection:
        connection.execute(change)
    before = database.path.read_bytes()
    with pytest.raises(InputError, match=message):
        Database(database.path, create=True)
    assert database.path.read_bytes() == before
    assert list(database.path.parent.iterdir()) == [database.path]


def test_a_damaged_database_gets_one_line(cli, database, judge, songs):
    judge(songs[0], 1, 0)
    database.path.write_bytes(database.path.read_bytes()[:5000])
    result = cli("agreement", database.path)
    assert (result.code, result.err.count("\n")) == (1, 1)
