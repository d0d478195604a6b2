"""The models' names. This imports nothing heavy, so that `--help` can show them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any

from louvor.errors import UsageError
from louvor.training.settings import TrainSettings

if TYPE_CHECKING:
    from louvor.studies.experiments.sample import Model

LEARNERS = ("bayes", "svm", "forest")
FEATURES = ("words", "char4", "word4", "all")
GROUPS = {
    "classical": [f"{learner}:{features}" for learner in LEARNERS for features in FEATURES],
    "course": ["word2vec", "doc2vec", "cnn", "lstm"],
}
_SENTENCE_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BUNDLED = "bundled"
# Each kind's class, and what follows its colon by default.
_KINDS = {
    "keywords": ("classical.KeyWords", None),
    **dict.fromkeys(LEARNERS, ("classical.Counts", "all")),
    "baseline": ("classical.Baseline", None),
    "word2vec": ("vectors.WordVectors", None),
    "doc2vec": ("vectors.DocumentVectors", None),
    "cnn": ("networks.Network", None),
    "lstm": ("networks.Network", None),
    "encoder": ("encoders.Encoder", TrainSettings.base),
    "lora": ("encoders.Encoder", TrainSettings.base),
    "trained": ("trained.Trained", BUNDLED),
    "zero-shot": ("prompted.Prompted", _SENTENCE_ENCODER),
    "few-shot": ("prompted.Prompted", _SENTENCE_ENCODER),
}
TUNED = ("encoder", "lora")
NEURAL = (*TUNED, "cnn", "lstm")
WORSHIP_ONLY = ("keywords", "trained", "zero-shot", "few-shot")
FEW_SHOT_DRAWS = 10


@dataclass(frozen=True)
class Spec:
    """A model to try. `source` is its features, folder or Hub id; `tuning` overrides `TrainSettings`."""

    kind: str
    source: str | None = None
    seed: int = 0
    trees: int = 500
    tuning: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """The name as a user types it."""
        return f"{self.kind}:{self.source}" if self.source else self.kind

    @property
    def draws(self) -> int:
        """How many times it is trained."""
        return FEW_SHOT_DRAWS if self.kind == "few-shot" else 1

    @property
    def start(self) -> str | None:
        """The folder or Hub id of the model that it starts from, if any."""
        if self.kind in LEARNERS or not self.source:
            return None
        from louvor.inference.model_files import model_path

        return str(model_path()) if self.source == BUNDLED else self.source

    def maker(self) -> Any:
        """The model's class. Asking for it shows at once whether its libraries are installed."""
        module, name = _KINDS[self.kind][0].split(".")
        return getattr(import_module(f"{__package__}.{module}"), name)

    def build(self) -> Model:
        """The model, not yet trained."""
        return self.maker()(self)


def parse(names: Iterable[str], seed: int = 0, trees: int = 500, tuning: Any = None) -> list[Spec]:
    """The models that `names` stand for, each once."""
    specs = {}
    for name in (member for given in names for member in GROUPS.get(given.lower(), [given])):
        kind, _, source = name.partition(":")
        if (kind := kind.lower()) not in _KINDS:
            raise UsageError(f"there is no model {name!r}; choose among {', '.join([*GROUPS, *_KINDS])}")
        default = (tuning or {}).get("base", _KINDS[kind][1]) if kind in TUNED else _KINDS[kind][1]
        if source and not default:
            raise UsageError(f"{kind} takes nothing after a colon")
        if kind in LEARNERS and (source := source.lower()) not in ("", *FEATURES):
            raise UsageError(f"{kind} takes {', '.join(FEATURES)} after its colon, not {source!r}")
        own = {"forest": {"trees": trees}} | {tuned: {"tuning": tuning or {}} for tuned in TUNED}
        settings: dict[str, Any] = own.get(kind, {})
        spec = Spec(kind, source or default, seed, **settings)
        specs[spec.name] = spec
    return list(specs.values())
