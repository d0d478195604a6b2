"""What a repertoire sings about, counted as its results pass."""

from collections import Counter
from dataclasses import dataclass, field

from louvor.inference.prediction import Prediction
from louvor.results.wording import label_name, note_text, number, pick, theme_name
from louvor.songs.labels import NOT_WORSHIP, WORSHIP


@dataclass
class Summary:
    """Counts of songs by label, by label and theme, and by the reason why they were skipped."""

    labels: Counter[str] = field(default_factory=Counter)
    themes: Counter[tuple[str, str]] = field(default_factory=Counter)
    notes: Counter[str] = field(default_factory=Counter)
    unsure: int = 0
    unread: int = 0  # files and rows that could not be read at all

    def add(self, prediction: Prediction) -> None:
        """Count one song."""
        if prediction.label is None:
            self.notes[prediction.note or ""] += 1
            return
        self.labels[prediction.label] += 1
        self.unsure += bool(prediction.unsure)
        if prediction.theme:
            self.themes[prediction.label, prediction.theme] += 1

    @property
    def judged(self) -> int:
        """The number of songs that have a label."""
        return self.labels.total()

    @property
    def skipped(self) -> int:
        """The number of songs that could not be judged."""
        return self.notes.total()

    @property
    def share(self) -> float | None:
        """The share of worship among the judged songs."""
        return self.labels[WORSHIP] / self.judged if self.judged else None

    def text(self, lang: str = "en") -> str:
        """The summary as lines of plain text. Percentages are of the judged songs."""
        total, judged = number(self.judged + self.skipped, lang), number(self.judged, lang)
        lines = [pick(lang, f"Songs judged: {judged} of {total}", f"Músicas avaliadas: {judged} de {total}")]
        for label in (WORSHIP, NOT_WORSHIP) if self.judged else ():
            lines.append(self._share_line(label_name(label, lang), self.labels[label], lang))
            lines += [
                self._share_line(f"  {theme_name(theme, lang)}", count, lang)
                for (its_label, theme), count in self.themes.most_common()
                if its_label == label
            ]
        lines.append(f"{pick(lang, 'Unsure', 'Incertas')}: {number(self.unsure, lang)}")
        lines.append(f"{pick(lang, 'Skipped', 'Não avaliadas')}: {number(self.skipped, lang)}")
        lines += [
            f"  {note_text(note, lang)}: {number(count, lang)}" for note, count in self.notes.most_common()
        ]
        if self.unread:
            name = pick(
                lang, "Files or rows that could not be read", "Arquivos ou linhas que não foram lidos"
            )
            lines.append(f"{name}: {number(self.unread, lang)}")
        return "\n".join(lines)

    def _share_line(self, name: str, count: int, lang: str) -> str:
        return f"  {name:<16}{number(count, lang):>8}{count / self.judged:>6.0%}"
