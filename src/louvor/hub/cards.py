"""Writing the card of a model or a corpus into its folder, from what the folder holds."""

from pathlib import Path

from louvor.hub.model_card import model_card
from louvor.hub.rendering import CARD
from louvor.inference.model_files import RUN
from louvor.storage import atomic_file


def write_model_card(folder: str | Path) -> None:
    """Write a model's README.md. A model that louvor did not train keeps the card that it has."""
    if (Path(folder) / RUN).is_file():
        _write(Path(folder), model_card(Path(folder)))


def write_dataset_card(folder: str | Path) -> None:
    """Write a built corpus's README.md, whose metadata lets stock `load_dataset` open both configs."""
    from louvor.corpus.store import load_all  # these need pyarrow, which the plain install lacks
    from louvor.hub.dataset_card import dataset_card

    _write(Path(folder), dataset_card(Path(folder), load_all(folder)))


def _write(folder: Path, card: str) -> None:
    with atomic_file(folder / CARD) as draft:
        draft.write_text(card, encoding="utf-8", newline="\n")
