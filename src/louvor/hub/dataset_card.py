"""A corpus's card, filled from its Parquet files and the account of its build."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from louvor.corpus.entry import SPLITS, TRAIN, Entry
from louvor.corpus.sources import URLS
from louvor.corpus.store import SUMMARY, split_file
from louvor.errors import InputError
from louvor.hub.paths import without_paths
from louvor.hub.rendering import PROJECT_LICENSE, render
from louvor.hub.restoring import restore_command
from louvor.storage import read_json

_SIZES = {10**3: "n<1K", 10**4: "1K<n<10K", 10**5: "10K<n<100K", 10**6: "100K<n<1M", 10**7: "1M<n<10M"}
_ANNOTATORS = {"model": "machine-generated", "invented": "machine-generated", "table": "found"}


class Group(NamedTuple):
    """A row of one of the card's tables."""

    songs: int
    labelled: int
    worship: float | None  # share of the labelled songs
    authors: int
    top_author: float  # share of the songs that the commonest author has

    @classmethod
    def of(cls, songs: Sequence[Entry]) -> Group:
        """Count some songs."""
        labels = [song.label for song in songs if song.label is not None]
        authors = Counter(song.author for song in songs if song.author)
        worship = sum(labels) / len(labels) if labels else None
        top = max(authors.values(), default=0) / len(songs)
        return cls(len(songs), len(labels), worship, len(authors), top)


def data_files(corpus: Path) -> dict[str, dict[str, str]]:
    """For each config, the path in the corpus of each split that it has."""
    wanted = {"labelled": SPLITS, "all": (TRAIN,)}
    found = {
        config: {
            split: split_file(Path(), config, split).as_posix()
            for split in splits
            if split_file(corpus, config, split).is_file()
        }
        for config, splits in wanted.items()
    }
    return {config: files for config, files in found.items() if files}


def read_summary(corpus: Path) -> dict[str, Any]:
    """The account of a corpus's build."""
    summary = read_json(corpus / SUMMARY)
    if missing := {"origin", "read", "dropped"} - set(summary):
        raise InputError(f"{corpus / SUMMARY} lacks {', '.join(sorted(missing))}; build the corpus again")
    return summary


def dataset_card(
    corpus: Path,
    songs: Sequence[Entry],
    repo: str | None = None,
    license: str | None = None,
    *,
    lyrics: bool = True,
    tables: Sequence[str] = (),
) -> str:
    """The card of `corpus`, as it reads in its folder or in the Hub repository `repo`.

    `songs` are all of its songs, and `tables` the files that restoring its lyrics needs.
    """
    summary = read_summary(corpus)
    origin, files = summary["origin"], data_files(corpus)
    labelled = [song for song in songs if song.label is not None]
    label_sources = Counter(without_paths(song.label_source) for song in labelled)
    all_ours = "people" not in label_sources and not tables
    all_ours &= origin == "sample" or (origin == "public" and not lyrics)
    words = [len(song.text.split()) for song in songs]
    metadata = {
        "pretty_name": "Portuguese song lyrics, labelled as worship or not",
        "language": ["pt"],
        "license": license or (PROJECT_LICENSE if all_ours else None),
        "task_categories": ["text-classification"],
        "annotations_creators": sorted({_ANNOTATORS.get(source or "", "other") for source in label_sources}),
        "size_categories": [name for limit, name in _SIZES.items() if len(songs) < limit][:1],
        "tags": ["louvor", "lyrics", "worship"],
        "configs": [
            {
                "config_name": config,
                "default": config == next(iter(files)),
                "data_files": [{"split": split, "path": path} for split, path in splits.items()],
            }
            for config, splits in files.items()
        ],
    }
    splits = _groups(labelled, lambda song: song.split)
    return render(
        "dataset.md.jinja",
        corpus,
        metadata,
        repo=repo,
        lyrics=lyrics,
        origin=origin,
        urls=URLS,
        read=sum(summary["read"].values()),
        dropped=summary["dropped"],
        configs=list(files),
        whole=Group.of(songs),
        words=sum(words),
        median_words=round(median(words)),
        label_sources=label_sources,
        splits={split: splits[split] for split in SPLITS if split in splits},
        shared_authors=_authors_on_two_sides(labelled),
        sources=_groups(songs, lambda song: without_paths(song.source)),
        decades=_groups(songs, lambda song: song.year and song.year // 10 * 10),
        themes=Counter(song.theme for song in labelled if song.theme).most_common(),
        restore_tables=tables,
        restore=repo and restore_command(repo, tables),
    )


def _groups(songs: Sequence[Entry], key: Callable[[Entry], Any]) -> dict[Any, Group]:
    members: dict[Any, list[Entry]] = {}
    for song in songs:
        if name := key(song):
            members.setdefault(name, []).append(song)
    return {name: Group.of(members[name]) for name in sorted(members)}


def _authors_on_two_sides(songs: Sequence[Entry]) -> int:
    sides = {(song.author, song.split) for song in songs if song.author and song.split}
    return sum(count > 1 for count in Counter(author for author, _ in sides).values())
