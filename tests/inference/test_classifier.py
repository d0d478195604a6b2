"""All the lyrics here are invented."""

import json
import shutil
import subprocess
import sys
import unicodedata

import numpy as np
import pytest
from transformers import pipeline

import louvor
from louvor import Classifier, LouvorError
from louvor.corpus.store import load_all
from louvor.songs.labels import LABELS, themes_of
from louvor.songs.text import fold

PRAISE = (
    "Eu Te adoro, Senhor da madrugada\nTeu nome exalto na beira do fogão\n\nSanto és Tu, digno de todo louvor"
)
ADVICE = "Não desista, meu irmão, a colheita vem aí\nA sua luta vai passar\n\nVocê vai ver a porta aberta"


@pytest.fixture(scope="module")
def songs(sample_corpus):
    return load_all(sample_corpus)


def test_one_text_gives_a_prediction_and_a_list_a_list():
    assert louvor.classify(PRAISE).label == "worship"
    assert [p.label for p in louvor.classify([ADVICE, "", None, PRAISE])] == [
        "not_worship",
        None,
        None,
        "worship",
    ]
    assert louvor.classify("G D Em") == louvor.Prediction(note="chords only")
    assert louvor.classify([]) == []
    with pytest.raises(TypeError, match="must be text"):
        louvor.classify(b"bytes")


def test_the_bundled_model_labels_the_invented_songs(songs):
    predictions = louvor.classify([song.text for song in songs])
    assert np.mean([p.label == LABELS[song.label] for p, song in zip(predictions, songs, strict=True)]) > 0.85
    assert all(p.theme in themes_of(LABELS.index(p.label)) for p in predictions)


def test_a_score_depends_on_neither_its_batch_nor_its_typing(songs):
    alone = louvor.classify(PRAISE)
    assert louvor.classify([song.text for song in songs] + [PRAISE])[-1] == alone
    typed = [PRAISE.upper(), fold(PRAISE), unicodedata.normalize("NFD", PRAISE), " ".join(PRAISE.split())]
    assert set(louvor.classify([*typed, f"[Intro] G D\nEm  C\n{PRAISE} (2x)"])) == {alone}


def test_the_stock_pipeline_agrees_and_takes_a_very_long_raw_song(songs):
    texts = [song.text for song in songs] + [(PRAISE.upper() + "\n") * 110]
    assert len(texts[-1].split()) > 2000
    rows = pipeline("text-classification", model=str(louvor.model_path()))(texts)
    stock = [row["score"] if row["label"] == "worship" else 1 - row["score"] for row in rows]
    assert stock == pytest.approx([p.p_worship for p in louvor.classify(texts)], abs=0.04)


def test_the_bundled_model_is_small_and_runs_without_torch():
    assert sum(file.stat().st_size for file in louvor.model_path().iterdir()) < 40e6
    code = "import sys, louvor; louvor.classify('Te adoro'); "
    code += "print({'torch', 'transformers', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_end_of_a_song_counts_past_the_window(tiny_model):
    classifier = Classifier(tiny_model)
    texts = [f"{PRAISE}\n" * 20 + ending for ending in (PRAISE, ADVICE)]
    first, second = classifier(texts)
    assert abs(first.p_worship - second.p_worship) > 1e-5
    first, second = classifier.predict(texts, max_tokens=50)
    assert first.p_worship == pytest.approx(second.p_worship)
    tokens = list(range(100, 433))
    pieces = classifier.reader.pieces(tokens)
    assert max(map(len, pieces)) <= 64
    assert [token for piece in pieces for token in piece[1:-1]] == tokens


def relabelled(model, folder, names):
    shutil.copytree(model, folder, ignore=shutil.ignore_patterns("louvor.json", "theme_head*"))
    config = json.loads((folder / "config.json").read_text())
    config |= {
        "id2label": dict(enumerate(names)),
        "label2id": {name: names.index(name) for name in reversed(names)},
    }
    (folder / "config.json").write_text(json.dumps(config))
    return folder


def test_another_model_is_read_by_its_labels_names(tiny_model, tmp_path):
    ours = Classifier(tiny_model)(PRAISE * 9)
    same = Classifier(relabelled(tiny_model, tmp_path / "a", ["not_worship", "worship"]))(PRAISE * 9)
    swapped = Classifier(relabelled(tiny_model, tmp_path / "b", ["Adoração", "Não Adoração"]))(PRAISE * 9)
    assert (same.p_worship, swapped.p_worship) == pytest.approx((ours.p_worship, 1 - ours.p_worship))
    assert same.theme is None
    with pytest.raises(LouvorError, match="labels are sad, glad"):
        Classifier(relabelled(tiny_model, tmp_path / "c", ["sad", "glad"]))


def test_a_model_that_cannot_be_used_gets_one_line(cli, tiny_base, tmp_path):
    shutil.copytree(louvor.model_path(), tmp_path / "broken")
    (tmp_path / "broken/model.onnx").write_bytes(b"cut short")
    for model, message in [
        (tmp_path / "missing", "there is no model folder"),
        (tmp_path, "no config.json"),
        (tiny_base, "no trained classifier"),
        (tmp_path / "broken", "could not load"),
        ("nobody/no-such-model", "the Hub did not give it"),
    ]:
        result = cli("classify", "-", "--model", model, stdin=PRAISE)
        assert (result.code, result.err.count("\n"), result.out) == (1, 1, "")
        assert message in result.err


def test_an_explanation_scores_stanzas_and_marks_words():
    explanation = louvor.classify(f"{PRAISE}\n\n{ADVICE}", explain=True).explanation
    assert [stanza.p_worship > 0.5 for stanza in explanation.stanzas] == [True, True, False, False]
    marks = [(stanza, mark) for stanza in explanation.stanzas for mark in stanza.marks]
    assert marks
    assert all(stanza.text[mark.start : mark.end] == mark.word for stanza, mark in marks)


def test_removing_the_marked_words_moves_the_score_more_than_chance(songs):
    from louvor.evaluation.faithfulness import removal_effects

    marked, random = removal_effects(Classifier(), [song.text for song in songs[:20]])
    assert marked.mean() > 2 * random.mean()
