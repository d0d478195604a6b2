"""One invented song, saved in every format, cleans to the very same text."""

import gzip
import io
import json
import sqlite3
import unicodedata
import zipfile

import docx
import pptx
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from louvor.songs.cleaning import clean
from louvor.songs.readers import read_songs

TITLE, AUTHOR = "Canção do Açude", "Grupo A"
V1 = "Em Ti confio quando o açude seca\nA Ele a glória na estiagem"
CHORUS = "Tu és a chuva do meu sertão\nE a fartura do coração"
V2 = "Verdeja a roça por Tua mão\nLevanto a Ti minha gratidão"
SUNG = [V1, CHORUS, V2, CHORUS]
LYRICS = "\n\n".join(SUNG)
ROW = {"Título": TITLE, "Artista": AUTHOR, "Letra": LYRICS}
CSV = f'Título;Artista;Letra\r\n{TITLE};{AUTHOR};"{LYRICS}"\r\n'
NAMED = f"{TITLE} - {AUTHOR}"


def made(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def workbook(file):
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(2, 1, ROW.keys())
        sheet.write_row(3, 1, ROW.values())
        sheet.write(0, 1, "Letras")


def document(file):
    made_document = docx.Document()
    made_document.add_heading(TITLE, 0)
    made_document.add_paragraph(AUTHOR, style="Subtitle")
    for line in LYRICS.split("\n"):
        made_document.add_paragraph(line)
    made_document.save(file)


def presentation(file):
    deck = pptx.Presentation()
    cover = deck.slides.add_slide(deck.slide_layouts[0])
    cover.shapes.title.text, cover.placeholders[1].text = TITLE, AUTHOR
    for stanza in SUNG:
        shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
        shapes.add_textbox(0, 0, 9, 9).text_frame.text = stanza.replace("\n", "\v")
    deck.save(file)


def openlp():
    verses = [
        ("v", 1, V1.replace("confio", "{r}con[G]fio{/r}")),
        ("v", 2, V2.replace("\n", "\n[---]\n")),
        ("c", 1, CHORUS),
    ]
    xml = "".join(f'<verse type="{kind}" label="{n}"><![CDATA[{text}]]></verse>' for kind, n, text in verses)
    database = sqlite3.connect(":memory:")
    database.executescript(
        f"""CREATE TABLE songs (id, title, lyrics, verse_order);
        CREATE TABLE authors (id, display_name); INSERT INTO authors VALUES (4, '{AUTHOR}');
        CREATE TABLE authors_songs (song_id, author_id); INSERT INTO authors_songs VALUES (7, 4), (7, 4);
        INSERT INTO songs VALUES (7, '{TITLE}', '<song><lyrics>{xml}</lyrics></song>', 'v1 c1 v2 c1');"""
    )
    return database.serialize()


def zipped(name, data):
    def write(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name, data)
            archive.writestr(f"__MACOSX/._{name}", b"\0\5\x16\7")

    return made(write)


def chords_above(stanza):
    return "\n".join(f"Em   A7M   D11/F#  C7(4/9)\n{line}" for line in stanza.split("\n"))


CIFRA = (
    f"{AUTHOR} - {TITLE}\n\nTom: Em\n\n[Intro] Em  A  D\n\n[Tab - Intro]\nParte 1 de 2\nE|--0--2--|\n\n"
    + "\n\n".join(
        f"[{label}]\n\n{chords_above(stanza)}"
        for label, stanza in zip(["Primeira Parte", "Refrão", "Segunda Parte", "Refrão"], SUNG, strict=True)
    )
)
CHORDPRO = f"""# a comment
{{t:{TITLE}}}
{{meta: artist {AUTHOR}}}
{{c-guitar: com capo}}
{{sot}}
dedilhar devagar
{{eot}}
{V1.replace("confio", "con[Sol]fio[*suave]").replace(" quando", " " + chr(92) + chr(10) + "  quando")}
{{soc}}
[G] [D]
{CHORUS.replace("chuva", "<b>chuva</b>")}
{{eoc}}
{V2}
{{chorus}}
"""
LRC = f"""[ti:{TITLE}]
[ar:{AUTHOR}]
[00:01.00]<00:01.00>Em <00:01.50>Ti confio quando o açude seca
[00:09.5]A Ele a glória na estiagem
[00:10.000][00:30.00][00:59.00]
[00:11.00][01:00.00]Tu és a chuva do meu sertão
[00:20.00][01:10.00]E a fartura do coração
[00:31.00]Verdeja a roça por Tua mão
[00:40.00]Levanto a Ti minha gratidão
"""
OPENLYRICS = f"""<?xml version="1.0" encoding="UTF-8"?>
<song xmlns="http://openlyrics.info/namespace/2009/song"><properties>
<titles><title lang="en">Weir Song</title><title lang="pt-BR">{TITLE}</title></titles>
<authors><author>{AUTHOR}</author></authors><verseOrder>i v1  c v9 v2 c1</verseOrder></properties><lyrics>
<instrument name="i"><lines><beat><chord root="E"/></beat></lines></instrument>
<verse name="v1" lang="en"><lines>In You I trust when the weir is dry</lines></verse>
<verse name="c" lang="pt-BR"><lines><comment>todos</comment>Tu és a <tag name="b">chuva</tag> do meu sertão<br/>
    E a fartura
    do coração</lines></verse>
<verse name="v1" lang="pt-BR"><lines>Em Ti con<chord name="G"/>fio quando o <chord root="D">açude</chord> seca</lines>
<lines>A Ele a glória na estiagem</lines></verse>
<verse name="v2" lang="pt-BR"><lines><line>Verdeja a roça por Tua mão</line>
<line>Levanto a Ti minha gratidão</line></lines></verse>
</lyrics></song>"""
OPENSONG = f"""<?xml version="1.0" encoding="UTF-8"?>
<song><title>{TITLE}</title><author>{AUTHOR}</author><presentation>V1 C V2 C</presentation><lyrics>[V]
;devagar
.Em      A
1Em Ti con___fio quando o açude seca
2Verdeja   a roça por Tua mão
1A Ele a glória na estiagem
2Levanto a Ti minha gratidão
[C]
 Tu és a chuva do meu sertão|E a fartura do coração
</lyrics></song>"""
PARAGRAPHS = [{"number": n, "text": text, "translations": None} for n, text in enumerate([V1, V2, CHORUS], 1)]
HOLYRICS = {"id": 5, "title": TITLE, "artist": AUTHOR, "author": "Grupo Z", "order": "1,3,2,3"}

FILES = {
    "utf8.csv": CSV.encode(),
    "bom.csv": CSV.encode("utf-8-sig"),
    "cp1252.csv": CSV.encode("cp1252"),
    "utf16.tsv": CSV.replace(";", "\t").encode("utf-16"),
    "utf16-no-bom.csv": CSV.encode("utf-16-le"),
    "unicode-text.txt": CSV.replace(";", "\t").encode("utf-16"),
    "comma.CSV": CSV.replace(";", ",").encode(),
    "spaced.csv": CSV.replace(";", ", ").encode(),
    "pipe.csv": CSV.replace(";", "|").encode(),
    "table.csv.gz": gzip.compress(CSV.encode()),
    "book.xlsx": made(workbook),
    "one.json": json.dumps(ROW, indent=1).encode(),
    "list.json": json.dumps([ROW]).encode(),
    "wrapped.json": json.dumps({"versão": 1, "músicas": [ROW]}).encode(),
    "by-id.json": json.dumps({"a1": ROW}).encode(),
    "columns.json": json.dumps({name: [value] for name, value in ROW.items()}).encode(),
    "pandas.json": json.dumps({name: {"0": value} for name, value in ROW.items()}).encode(),
    "stanzas.json": json.dumps(ROW | {"Letra": SUNG}).encode(),
    "lines.jsonl.gz": gzip.compress(json.dumps(ROW).encode()),
    "table.parquet": made(lambda file: pq.write_table(pa.Table.from_pylist([ROW]), file)),
    f"{NAMED}.txt": LYRICS.encode("cp1252"),
    f"{TITLE} ({AUTHOR}).txt": f"{TITLE}\n\n##(Verso)\n// baixo\n{LYRICS}".replace("\n", "\r\n").encode(),
    unicodedata.normalize("NFD", f"07 - {NAMED}.txt"): unicodedata.normalize("NFD", LYRICS).encode(),
    "exported.txt": f"Título: {TITLE}\nArtista: {AUTHOR}\n\n{LYRICS}".encode(),
    "cifra.txt": CIFRA.encode(),
    "cifra-two-lines.txt": CIFRA.replace(f"{AUTHOR} - {TITLE}", f"{TITLE}\n{AUTHOR}").encode(),
    "sheet.cho": CHORDPRO.encode(),
    "utf32.chordpro": CHORDPRO.encode("utf-32"),
    "chordpro.txt": CHORDPRO.encode(),
    "timed.lrc": LRC.encode("utf-16"),
    "word.docx": made(document),
    "slides.pptx": made(presentation),
    "holyrics.json": json.dumps([HOLYRICS | {"lyrics": {"paragraphs": PARAGRAPHS}}]).encode(),
    "holyrics-api.json": json.dumps(
        HOLYRICS | {"slides": [{"text": p["text"]} for p in PARAGRAPHS]}
    ).encode(),
    "openlyrics.xml": OPENLYRICS.encode(),
    "opensong": OPENSONG.encode(),
    "songs.sqlite": openlp(),
}


def check(songs):
    assert [(song.title, song.author, clean(song.text)) for song in songs] == [(TITLE, AUTHOR, LYRICS)]


@pytest.mark.parametrize("name", FILES)
def test_a_file_a_folder_and_a_zip_give_the_same_song(name, read, tmp_path):
    check(read(name, FILES[name]))
    check(read_songs([tmp_path]))
    check(read("all.zip", zipped(f"pasta/{name}", FILES[name])))


@pytest.mark.parametrize("name", [name for name in FILES if AUTHOR not in name])
def test_standard_input_needs_no_name(name, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(FILES[name])))
    check(read_songs(["-"]))


def test_every_format_and_upper_case_get_one_score(cli, save, tmp_path):
    for name, data in FILES.items():
        save(name, data)
    save("upper.txt", LYRICS.upper())
    result = cli("classify", tmp_path, "--format", "jsonl")
    scores = [json.loads(line)["p_worship"] for line in result.out.splitlines()]
    assert result.code == 0 and len(scores) == len(FILES) + 1
    assert max(scores) - min(scores) < 0.001


def test_openlp_library_is_left_untouched(save, tmp_path):
    path = save("a#b?.sqlite", FILES["songs.sqlite"])
    check(read_songs([path]))
    assert path.read_bytes() == FILES["songs.sqlite"] and list(tmp_path.iterdir()) == [path]
