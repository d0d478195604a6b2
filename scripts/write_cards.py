"""Write the project's two cards, by the code that writes a user's own.

model_card/ comes from the bundled model, and dataset_card/ from a build of the public corpus.
"""

import argparse
from pathlib import Path

from louvor.corpus.store import load_all
from louvor.hub.dataset_card import dataset_card, read_summary
from louvor.hub.model_card import model_card
from louvor.hub.rendering import CARD
from louvor.hub.restoring import restore_files
from louvor.inference.model_files import BUNDLED
from louvor.storage import atomic_file

ROOT = Path(__file__).parents[1]


def main() -> None:
    """Write both cards, and print their paths."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder from `louvor corpus build`, with nothing added")
    corpus = parser.parse_args().corpus
    songs = load_all(corpus)
    if read_summary(corpus)["origin"] != "public" or restore_files(corpus, songs):
        parser.error(f"{corpus} is not the public corpus as the package builds it")
    cards = {
        "model_card": model_card(BUNDLED),
        # The project has no repository on the Hub, so the card loads the folder that its own command builds.
        "dataset_card": dataset_card(corpus, songs, "corpus", lyrics=False),
    }
    for folder, card in cards.items():
        with atomic_file(ROOT / folder / CARD) as draft:
            draft.write_text(card, encoding="utf-8", newline="\n")
        print(ROOT / folder / CARD)


if __name__ == "__main__":
    main()
