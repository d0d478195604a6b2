"""The judgements as tables."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from louvor.annotation.consensus import majority
from louvor.annotation.database import Database, Judgement
from louvor.annotation.identity import Known
from louvor.annotation.layout import LABEL_OF
from louvor.corpus.own_songs import PEOPLE
from louvor.songs.labels import LABELS


def _name(label: int | None) -> str | None:
    return None if label is None else LABELS[label]


def song_rows(database: Database) -> Iterator[dict[str, Any]]:
    """A row for each judged song, with the majority's label, each person's label, and the lyrics."""
    judgements = database.judgements()
    people = sorted({judgement.annotator for judgement in judgements})
    answers: dict[str, dict[str, Judgement]] = defaultdict(dict)
    for judgement in judgements:
        answers[judgement.song][judgement.annotator] = judgement
    songs = database.songs()
    known = Known(songs)
    for key, given in answers.items():
        song, label = songs[key], majority(answer.label for answer in given.values())
        yield {
            "id": known.distinct_id(key),
            "title": song.title,
            "author": song.author,
            "year": song.year,
            "label": _name(label),
            "label_source": None if label is None else PEOPLE,
            **{LABEL_OF + name: _name(given[name].label) if name in given else None for name in people},
            "comments": "\n".join(f"{name}: {one.comment}" for name, one in given.items() if one.comment),
            "text": song.text,
        }


def judgement_rows(database: Database) -> Iterator[dict[str, Any]]:
    """A row for each answer, with its comment and time. It has no lyrics, so it can be shared."""
    judgements = database.judgements()
    songs = database.songs()
    known = Known(songs)
    for judgement in judgements:
        yield {
            "id": known.distinct_id(judgement.song),
            "title": songs[judgement.song].title,
            "annotator": judgement.annotator,
            "label": _name(judgement.label),
            "comment": judgement.comment,
            "informed": judgement.informed,
            "time": judgement.time,
        }
