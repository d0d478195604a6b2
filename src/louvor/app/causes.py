"""Why a file was left out, for someone who has no command line and may have no English.

The causes that a church's files commonly meet are translated; a rarer one stays as the reader gave it.
"""

import re

from louvor.app.intake import FULL, MOST_CHARACTERS, MOST_SONGS, NO_SONGS
from louvor.results.wording import number

_OPTION = re.compile(r"(, or use|; choose with) --[\w-]+")
_PORTUGUESE = {
    re.escape(FULL): f"passa do limite da página ({number(MOST_SONGS, 'pt')} músicas ou "
    f"{MOST_CHARACTERS // 10**6} milhões de caracteres); nem ele nem os arquivos seguintes foram lidos",
    f"{NO_SONGS}|it holds no song files": "não contém músicas",
    "it is empty": "está vazio",
    "it is damaged": "está danificado",
    "it is not text, nor any format that louvor reads": "não é texto nem outro formato que o louvor leia",
    r"it is not valid JSON: .* at line (\d+)": r"o JSON tem um erro na linha \1",
    r"it has no column of lyrics \(it has: (.*)\); .*": r"não tem coluna de letra (tem: \1); chame-a de letra",
    r"the columns (.*) and (.*) could each be .*": r"as colunas \1 e \2 têm a mesma função; deixe só uma",
    "it has a password; .*": "tem senha; descompacte-o primeiro",
    "it has a password or .*": "tem senha ou está em formato antigo do Office; salve uma cópia sem senha",
    r"it is larger than the limit of (\S+) MB": r"passa do limite de \1 MB",
    "it expands past the limit .*": "fica grande demais quando descompactado",
    "PDF is not read; .*": "PDF não é lido; salve as letras como texto (.txt) ou Word (.docx)",
    "this kind of document .*": "este tipo de documento não é lido; salve como Word (.docx) ou texto (.txt)",
    "this kind of presentation .*": "este tipo de apresentação não é lido; salve como PowerPoint (.pptx)",
    "this kind of archive .*": "este tipo de arquivo compactado não é lido; use zip",
    "Holyrics' own .*": "arquivos .muf e .mufl não são lidos; exporte as músicas do Holyrics em JSON ou TXT",
    "ProPresenter files .*": "arquivos do ProPresenter não são lidos; exporte as músicas como texto (.txt)",
    "EasyWorship files .*": "arquivos do EasyWorship não são lidos; importe-os no OpenLP e envie o songs.sqlite",
    "OpenLP service files .*": "arquivos de culto do OpenLP não são lidos; envie o songs.sqlite",
    "Numbers files .*": "arquivos do Numbers não são lidos; exporte como Excel (.xlsx) ou CSV",
    r"no song to study: (\S+) have no year, and (\S+) .*": r"Nenhuma música pôde ser estudada (sem ano: \1; "
    r"sem rótulo nem letra que sirva: \2).",
    "unknown label (.*): use .*": r"rótulo desconhecido \1; use Adoração ou Não Adoração",
}


def cause_text(problem: str, lang: str) -> str:
    """A `name: cause` line in `lang`, without its advice on command-line options."""
    problem = _OPTION.sub("", problem[:600])
    for english, portuguese in _PORTUGUESE.items() if lang == "pt" else ():
        problem = re.sub(f"(?:^|(?<=: ))(?:{english})", portuguese, problem, count=1)
    return problem
