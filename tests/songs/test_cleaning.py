"""All the lyrics here are invented."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from louvor.errors import InputError
from louvor.songs import screening
from louvor.songs.cleaning import clean, stanzas
from louvor.songs.labels import parse_label
from louvor.songs.screening import screen

WORDS = [
    "Em Ti confio",
    "A Ele a glória",
    "E a ponte",
    "É o fim",
    "No final",
    "Amém",
    "Dá",
    "Fé",
    "Coro de anjos na varanda",
    "Vou cantar este refrão",
    "Autor do meu recomeço",
    "Enviado por Deus ao meu quintal",
    "E Ele disse: levanta",
    "(por teu cuidado)",
    "(Aleluia)",
    "[Tu és fiel]",
    "Volta",
    "40 dias de estrada",
    "O povo pede bis",
    "Amado(a) do Pai",
    "Solo sagrado do meu sertão",
]
MARKS = [
    "Em  A  D",
    "A",
    "A7M  F7M(9) Em7(5-)  C7(4/9) D11/F#  A#°  D#º",
    "( G  C9  D4 ) 2x",
    "| C . . | G/B . . |",
    "[Intro] A B7",
    "Intro: Am F G",
    "Intro Am F G",
    "E|--0--2h3--|",
    "B|-----5/7-----| (2x)",
    "[Tab - Intro]",
    "Parte 1 de 4",
    "[Primeira Parte]",
    "Refrão",
    "REFRAO 2X",
    "Coro:",
    "[Ponte]",
    "Pré-Refrão",
    "1ª estrofe",
    "Verso 2",
    "(volta ao coro)",
    "Repete tudo",
    "(bis)",
    "2x",
    "(3 vezes)",
    "[00:12.50]",
    "Tom: G",
    "Capotraste na 2ª casa",
    "Composição: Grupo A",
    "Letra enviada por Grupo B",
    "© 2020 Grupo A",
    "www.example.org/letras",
    "- 33 -",
]


@pytest.mark.parametrize("line", WORDS)
def test_words_stay(line):
    assert clean(line) == line


@pytest.mark.parametrize("line", MARKS)
def test_marks_go(line):
    assert clean(f"Luz da manhã\n{line}\nVem me guiar").split() == [
        "Luz",
        "da",
        "manhã",
        "Vem",
        "me",
        "guiar",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Em Ti des[G]can[D/F#]so",
        "Em Ti descanso (2x)",
        "Em Ti descanso 2X",
        "Em Ti descanso x2",
        "Em Ti descanso bis",
        "Em Ti descanso [(2x)]",
        "Refrão: Em Ti descanso",
        "Coro - Em Ti descanso",
        "1. Em Ti descanso",
        "[01:02.30]Em <01:03.00>Ti descanso",
        "Em Ti des___canso",
        "F#m  D  Em Ti descanso",
        "Em Ti descanso Bm7 A",
        "\ufeff Em\xa0Ti\tdescanso_x000D_",
    ],
)
def test_marks_go_from_a_line_of_words(line):
    assert clean(line) == "Em Ti descanso"


def test_a_label_parts_stanzas_and_a_chord_line_does_not():
    assert stanzas(clean("G\nLuz\nD\nVem\n[Refrão]\nFica\n\n\n\nHoje")) == ["Luz\nVem", "Fica", "Hoje"]


def test_a_song_on_one_line_is_not_taken_for_a_credit():
    assert "cuida" in clean("Letra: " + "o Senhor cuida do meu roçado " * 10)


def test_repeated_choruses_stay_unless_asked():
    song = "Tu és bom\nTu és rei\n\nNa estrada\n\ntu es bom!\nTu és rei"
    assert clean(song) == song
    assert clean(song, drop_repeats=True) == "Tu és bom\nTu és rei\n\nNa estrada"


sheets = st.lists(st.sampled_from([*WORDS, *MARKS, ""]), max_size=25)


@given(sheets)
def test_exactly_the_sung_lines_remain(lines):
    assert [line for line in clean("\n".join(lines)).splitlines() if line] == [
        line for line in lines if line in WORDS
    ]


@given(sheets)
def test_case_line_ends_and_accent_encoding_change_no_word(lines):
    typed = unicodedata.normalize("NFD", "\r\n".join(lines).upper())
    assert clean(typed) == clean("\n".join(lines)).upper()


@given(st.text() | sheets.map("\n".join))
def test_cleaning_twice_is_cleaning_once(text):
    assert clean(clean(text)) == clean(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (" \n", "empty"),
        ("Em A D\nG C", "chords only"),
        ("Instrumental", "no lyrics"),
        ("I walk with you along the river, and you are my morning light", "not Portuguese (English)"),
        ("Yo camino contigo por el río, y eres la luz de mi mañana", "not Portuguese (Spanish)"),
        ("Слава тебе навеки", "not Portuguese"),
        ("a " * screening.LONGEST_SONG, screening.TOO_LONG),
        ("Aleluia, aleluia, hosana, hosana", None),
        ("Santo, santo, digno", None),
        ("La la la, lá vem a luz", None),
        ("TU ES FIEL", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_can_be_judged(text, note):
    assert screen(text)[1] == note


def test_labels_as_people_write_them():
    assert {parse_label(v) for v in ("Adoração", "ADORACAO ", "worship", 1, 1.0, "1", True)} == {1}
    assert {parse_label(v) for v in ("Não Adoração", "nao-adoracao", "not_worship", 0, "0,0")} == {0}
    assert parse_label(" ") is None
    for wrong in ("talvez", -1, 2, 0.5):
        with pytest.raises(InputError, match="unknown label"):
            parse_label(wrong)
