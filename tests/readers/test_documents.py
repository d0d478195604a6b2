import json

import docx
import pptx
import pytest

from louvor.songs.cleaning import clean
from louvor.songs.readers import read_songs
from louvor.songs.readers.order import as_sung
from louvor.songs.screening import CHORDS_ONLY, screen

ONE, TWO = "Cedo eu Te busco\nTarde eu Te acho", "Vento no milharal\nCanta o Teu sinal"


def seen(songs):
    return [(song.title, clean(song.text)) for song in songs]


def test_words_that_look_like_chords_stay(read):
    (song,) = read("a.txt", "Em  A  D\nEm Ti confio\n1. A Ele a glória\nE eu cantarei")
    assert clean(song.text) == "Em Ti confio\nA Ele a glória\nE eu cantarei"


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}\n\n{TWO}",
        f"Só um verso\n\n{TWO}",
        f"Letra, canto e vida\n{TWO}",
        "Cedo eu Te busco",
        f"Nome: Jesus\n{TWO}",
    ],
)
def test_a_first_line_that_may_be_sung_is_kept(read, text):
    assert read("Cedo eu Te busco.txt", text)[0].text == text


def test_words_between_slashes_are_no_comment(read):
    assert "Cedo" in read("a.txt", f"//{ONE}//")[0].text


def test_several_songs_in_one_text_or_chordpro_file(read):
    expected = [("Um", ONE), ("Dois", TWO)]
    assert seen(read("a.txt", f"Título: Um\n\n{ONE}\n\n=====\nTítulo: Dois\n\n{TWO}")) == expected
    songs = read("a.cho", f"{{title Um}}\n{{year: 1998}}\n{ONE}\n{{new_song}}\n{{t:Dois}}\n{TWO}")
    assert seen(songs) == expected
    assert [(song.id, song.year) for song in songs] == [("a.cho#1", 1998), ("a.cho#2", None)]


def test_a_songselect_footer_is_not_sung(read):
    text = f"Um\n\nVerse 1\n{ONE}\n\nGrupo A, Grupo B\nCCLI Song #1\n© 2001 Editora\nCCLI License #2\n"
    assert seen(read("a.txt", text)) == [("Um", ONE)]


def test_chordpro_with_no_words_says_so(read):
    assert screen(read("a.cho", "{t:Solo}\n[G] [D7] [Em]")[0].text)[1] == CHORDS_ONLY


def test_holyrics_song_with_no_lyrics_keeps_its_row(read):
    empty = {"title": "Vazia", "lyrics": {"full_text": None, "paragraphs": []}}
    whole = {"title": "Um", "order": "", "lyrics": {"full_text": ONE}}
    assert seen(read("a.json", json.dumps([empty, whole]))) == [("Vazia", ""), ("Um", ONE)]


def test_order_takes_parts_and_loses_no_section():
    sections = [("v1a", "a"), ("v1b", "b"), ("c", "c"), ("v10", "x"), ("b", "ponte")]
    assert as_sung(sections, "C1 v1 v7 v1b").split() == ["c", "a", "b", "b", "x", "ponte"]


def test_openlyrics_repeat_and_year(read):
    xml = """<song><properties><released>1998-03-12T10:00</released></properties>
        <lyrics><verse name="v1"><lines repeat="2">Te louvo</lines></verse></lyrics></song>"""
    (song,) = read("a.xml", xml)
    assert (song.text, song.year) == ("Te louvo\nTe louvo", 1998)


def test_word_songbook_with_section_headings_and_a_table(tmp_path):
    book = docx.Document()
    book.add_heading("Hinário", 0)
    book.add_heading("Um", 1)
    book.add_paragraph(ONE)
    book.add_heading("Refrão", 1)
    book.add_paragraph(TWO)
    book.add_heading("Dois", 1)
    book.add_table(1, 1).cell(0, 0).text = TWO
    book.save(tmp_path / "a.docx")
    assert seen(read_songs([tmp_path])) == [("Um", f"{ONE}\n\n{TWO}"), ("Dois", TWO)]


@pytest.mark.parametrize(
    "bold, expected", [(1, ("Cedo eu Te busco", f"Tarde eu Te acho\n{TWO}")), (2, ("a", f"{ONE}\n{TWO}"))]
)
def test_word_title_is_one_bold_line_and_not_a_bold_chorus(tmp_path, bold, expected):
    document = docx.Document()
    for at, line in enumerate(f"{ONE}\n{TWO}".split("\n")):
        document.add_paragraph().add_run(line).bold = at < bold
    document.save(tmp_path / "a.docx")
    assert seen(read_songs([tmp_path])) == [expected]


@pytest.fixture
def deck(tmp_path):
    class Deck:
        file = pptx.Presentation()

        def add(self, layout, *texts):
            slide = self.file.slides.add_slide(self.file.slide_layouts[layout])
            for holder, text in zip(slide.placeholders, texts, strict=False):
                holder.text = text
            return slide.shapes

        def read(self):
            self.file.save(tmp_path / "a.pptx")
            return seen(read_songs([tmp_path]))

    return Deck()


def test_grouped_text_and_tables_are_read_from_the_top_down(deck):
    shapes = deck.add(6)
    shapes.add_table(1, 1, 0, 500, 9, 9).table.cell(0, 0).text = TWO
    shapes.add_group_shape().shapes.add_group_shape().shapes.add_textbox(0, 10, 9, 9).text_frame.text = ONE
    assert deck.read() == [("a", f"{ONE}\n{TWO}")]


def test_a_footer_on_every_slide_is_not_sung(deck):
    for stanza in (ONE, TWO):
        deck.add(1, "Um", stanza).add_textbox(0, 900, 9, 9).text_frame.text = "Igreja do Bairro"
    assert deck.read() == [("Um", f"{ONE}\n\n{TWO}")]


def test_title_slides_part_the_songs_of_a_service(deck):
    for title, stanza in (("Um", ONE), ("Dois", TWO)):
        deck.add(0, title)
        deck.add(1, "Refrão", stanza)
    assert deck.read() == [("Um", ONE), ("Dois", TWO)]


@pytest.mark.parametrize("texts", [[(ONE,), (TWO,)], [ONE.split("\n"), TWO.split("\n")]])
@pytest.mark.parametrize("layout", [0, 1])
def test_lyrics_typed_in_the_title_box_are_lyrics(deck, layout, texts):
    for slide in texts:
        deck.add(layout, *slide)
    assert deck.read() == [("a", f"{ONE}\n\n{TWO}")]
