"""Flip 5% of a corpus's training labels at random, and count how many `louvor review` puts in its top 10%."""

import argparse

import numpy as np

from louvor.annotation.review import rank
from louvor.corpus.store import load_split

FLIPPED, TOP = 0.05, 0.10


def main() -> None:
    """Measure once, and print the result."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="a folder from `louvor corpus build`")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    songs = load_split(args.corpus, "train")
    rows = np.random.default_rng(args.seed).choice(len(songs), round(FLIPPED * len(songs)), replace=False)
    for row in rows:
        songs[row].label = int(not songs[row].label)
    notes: list[str] = []
    top = {suspect.song.id for suspect in rank(songs, notes)[: round(TOP * len(songs))]}
    found = sum(songs[row].id in top for row in rows)
    print(f"{found:,} of {len(rows):,} flipped labels ({found / len(rows):.1%})", end=" ")
    print(f"are in the top {len(top):,} of {len(songs):,} songs.", *notes)


if __name__ == "__main__":
    main()
