"""Titles, queries, headers and uploads. The lyrics are invented."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from louvor.collect.failures import seconds_to_wait
from louvor.collect.musicbrainz import phrase
from louvor.collect.names import artist_key, base_title, spellings
from louvor.collect.uploads import words_of

VERSE = "Raiz que procura a água funda\nEu te procuro, Espírito de Deus\nDependo do teu sopro a cada passo"


@pytest.mark.parametrize(
    "tail",
    [
        " (Ao Vivo)",
        " - Ao Vivo em Recife",
        " ao vivo",
        " [Live]",
        " (Versão Acústica)",
        " - 2011 Remaster",
        " (part. Grupo B) [Playback]",
        " (feat. Grupo B) - Remastered 2009",
        " feat. Grupo B",
        " - Acústico / Ao Vivo",
    ],
)
@pytest.mark.parametrize("title", ["Raiz", "Raiz - Parte 2", "Raiz / Berço"])
def test_marks_of_a_version_go(title, tail):
    assert base_title(title + tail) == title


@pytest.mark.parametrize(
    "title", ["Raiz (Part II)", "Raiz (Live Forever)", "Raiz (Versão em Espanhol)", "Ao Vivo", "(Ao Vivo)"]
)
def test_other_titles_stay_whole(title):
    assert base_title(title) == title


def test_spellings_share_a_key():
    assert spellings("Pe. A e B") == ["Pe. A e B", "Pe. A & B", "padre A e B", "padre A & B"]
    assert {artist_key(name) for name in spellings("Pe. A e B")} == {"padre a e b"}


@given(st.text(alphabet='ab "\\:()-\n'))
def test_a_phrase_holds_its_text_and_nothing_escapes_it(text):
    inside = re.fullmatch(r'"((?:[^"\\]|\\.)*)"', phrase(text))[1]
    assert re.sub(r"\\(.)", r"\1", inside) == " ".join(text.split())


@given(st.one_of(st.text(), st.floats().map(str)))
def test_any_retry_after_is_a_wait(header):
    assert 0 <= seconds_to_wait(header) <= 1e9


@pytest.mark.parametrize(
    "upload",
    [
        f"Letra de Raiz - Grupo A\n\n{VERSE}\n\nLetra enviada por alguém\nwww.example.org",
        f"3 ContributorsRaiz Lyrics\n{VERSE}12Embed",
        VERSE.replace("\n", "<br>").replace("á", "&aacute;"),
        f"1. {VERSE}",
    ],
)
def test_only_the_words_are_kept(upload):
    assert words_of(upload, "Raiz", "Grupo A") == (VERSE, None)


@pytest.mark.parametrize(
    "upload",
    [
        "Faixas\n01 - Raiz\n02 - Meu porto\n03 - Berço\n04 - Diploma",
        "Raiz 3:10\nMeu porto 4:02\nBerço (2:58)",
        "<html><body>Página não encontrada</body></html>",
        "Ainda não temos a letra desta música.",
        "[Instrumental]",
    ],
)
def test_what_is_no_lyric_is_refused(upload):
    text, reason = words_of(upload, "Raiz", "Grupo A")
    assert (text, bool(reason)) == ("", True)
