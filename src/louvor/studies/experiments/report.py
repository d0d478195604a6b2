"""A study's result as Markdown, JSON and plots."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from louvor.evaluation.report import interval_text
from louvor.songs.printable import printable
from louvor.storage import atomic_file, write_json
from louvor.studies.experiments.figures import Row

FORMAT = 1


@dataclass
class Report:
    """What a study found. `facts` go into the JSON, `tables` follow the rows, and `plots` draw into a path."""

    study: str
    about: str
    rows: list[Row] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)
    tables: list[str] = field(default_factory=list)
    plots: dict[str, Callable[[Path], None]] = field(default_factory=dict)

    @property
    def failures(self) -> list[str]:
        """A line for each model that could not be run."""
        return list(dict.fromkeys(f"{row['model']}: {row['failure']}" for row in self.rows if row["failure"]))

    def to_json(self) -> dict[str, Any]:
        """Everything but the plots."""
        return {"format": FORMAT, "study": self.study, "about": self.about, **self.facts, "rows": self.rows}

    def markdown(self) -> str:
        """The tables, which also read well in a terminal."""
        main = [table([_cells(row) for row in self.rows])] if self.rows else []
        return "\n\n".join([self.about, *main, *self.tables])

    def save(self, folder: Path) -> None:
        """Write the JSON, the Markdown and the plots, under the study's name."""
        write_json(folder / f"{self.study}.json", self.to_json())
        for name, draw in self.plots.items():
            draw(folder / f"{name}.png")
        with atomic_file(folder / f"{self.study}.md") as draft:
            pictures = "".join(f"\n![{name}]({name}.png)\n" for name in self.plots)
            draft.write_text(f"{self.markdown()}\n{pictures}", encoding="utf-8")


def table(rows: Sequence[Mapping[str, object]]) -> str:
    """A Markdown table, without the columns that are empty throughout."""
    names = [name for name in rows[0] if any(row[name] != "" for row in rows)]
    lines = [names, *([_as_text(row[name]) for name in names] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]

    def line(cells: Iterable[str]) -> str:
        return "| " + " | ".join(map(str.ljust, cells, widths, strict=True)) + " |"

    return "\n".join(map(line, [names, ["-" * width for width in widths], *lines[1:]]))


def _as_text(cell: object) -> str:
    return printable(str(cell)).replace("|", "\\|").replace("<", "\\<")


def _cells(row: Row) -> dict[str, object]:
    def figure(name: str) -> str:
        return interval_text(row[name], share=name != "auc") if row[name] else ""

    notes = [row["failure"]] if row["failure"] else []
    if spread := row["spread"]:
        of_auc = f", AUC {spread['auc']:.3f}" if "auc" in spread else ""
        notes.append(f"standard deviation over {spread['runs']} runs: {spread['accuracy']:.1%}{of_auc}")
    if row["seen"]:
        notes.append(f"NOT held-out: its starting model saw {row['seen']:,} of these texts")
    if row["seen"] is None:
        notes.append("not known to be held-out")
    if row["pretrained_on"]:
        notes.append(f"pre-trained on {row['pretrained_on']:,} of these texts, without labels")
    return {
        "model": row["model"],
        **{name.replace("_", " "): value for name, value in row["setting"].items()},
        "accuracy": figure("accuracy"),
        "macro F1": figure("macro_f1"),
        "AUC": figure("auc"),
        "from the best": "best" if row["best"] else figure("difference"),
        "training": "" if row["train_seconds"] is None else f"{row['train_seconds']:,.1f} s",
        "texts/s": f"{row['per_second']:,.0f}" if row["per_second"] else "",
        "note": "; ".join(notes),
    }
