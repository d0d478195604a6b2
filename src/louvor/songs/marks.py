"""Recognising what a lyric sheet holds besides the words: directions to singers, and credits."""

import re

from louvor.songs.text import fold, words


def _set(names: str) -> frozenset[str]:
    return frozenset(names.split())


# Never a sung line, alone or among `_FILLERS`: "volta ao refrão", "repete tudo".
_SURE = _set(
    """refrao refrao1 refrao2 refroes coro estribilho prerefrao precoro chorus prechorus refrain verse bridge
    intro interludio interlude instrumental riff tab tablatura dedilhado vamp ending repete repetir repeat bis"""
)
# A label alone or with a number, but words in "no final" and "a ponte".
_SECTIONS = _set(
    """ponte verso estrofe final solo introducao instrumentos declamacao declamado falado ministracao
    espontaneo finalizacao"""
)
# A label only with a number, in brackets or before a colon.
_MARKED = _set(
    """parte fim outro ref tag hook rap fala todos todas homens mulheres mocas rapazes varoes coral solista
    vocal back soprano sopranos contralto contraltos tenor tenores baixos passagem base modulacao slide"""
)
_COUNTS = _set(
    """i ii iii iv v vi vii viii ix x vez vezes veses primeira primeiro segunda segundo terceira terceiro
    quarta quarto quinta quinto ultima ultimo duas tres one two three twice pre pos post"""
)
_FILLERS = _set(
    """o a ao os as e de do da no na so mais desde volta voltar canta cantar comeco inicio tudo toda todo
    esse musica hino louvor letra novamente"""
)
NEUTRAL = _COUNTS | _FILLERS
_VOCABULARY = _SURE | _SECTIONS | _MARKED | NEUTRAL
_LONGEST_DIRECTION = 60

_NUMBER = re.compile(r"\d{1,3}[ºªoa]?")
_TIMES = re.compile(r"\d{1,2}(?:xs?|vezes)|x\d{1,2}")
_NUMBERED = re.compile(r"(?<=[a-z]{3})(?=\d)")


def is_direction(text: str, marked: bool = False) -> bool:
    """Whether `text` is a section label or a repeat mark. `marked`: it stood in brackets or before a colon."""
    if len(text) > _LONGEST_DIRECTION:
        return False
    found = set(words(_NUMBERED.sub(" ", fold(text))))
    numbers = {word for word in found if _NUMBER.fullmatch(word)}
    times = {word for word in found if _TIMES.fullmatch(word)}
    found -= numbers | times
    if not found <= _VOCABULARY:
        return False
    if found & _SURE:
        return True
    if times or (numbers and found & {"x", "vez", "vezes"}):
        return marked or found <= _SECTIONS | _COUNTS | {"cantar", "no", "e", "parte"}
    if found & _FILLERS - ({"de", "a"} if numbers else set()):  # "Parte 1 de 4"
        return marked and bool(
            found & _SECTIONS - {"final"} or (found & {"volta", "voltar"} and len(found) > 2)
        )
    return bool(found & _SECTIONS or (found & _MARKED and (marked or numbers or found & _COUNTS)))


_SENT = "(?:letra )?(?:enviad|postad|adicionad|corrigid|digitad|traduzid|adaptad)[oa]"
_FIELDS = (
    "composicao|compositor(?:es|a)?|autor(?:es|a|ia)?|letra|musica|letra e musica|musica e letra|melodia|by|por"
    "|postagem|fonte|album|cd|dvd|creditos?|faixa|cantora?|interprete|artista|titulo|versao|traducao|arranjos?"
    "|gravadora|contato|participacao(?: especial)?|tom|tonalidade|capo(?:traste)?|afinacao|ritmo|bpm"
    f"|words|music|title|artist|{_SENT}(?: por)?"
)
_NOT_A_NAME = (
    "deus|jesus|cristo|ti|ele|mim|nos|voce|amor|teu|tua|seu|sua|meu|minha|um|uma|quem|te|me|isso|favor"
    "|tod[oa]s?"
)
_CREDIT = re.compile(
    rf"\W*(?:(?:{_FIELDS}) ?:"
    r"|letra e musica\b ?(?:[-–]|de\b)|composicao de\b|capo(?:traste)? (?:na|casa|\d)|forma dos acordes|ccli\b"
    r"|copyright\b|todos os direitos reservados|by(?: \S+){1,6}$"
    rf"|{_SENT} por (?!(?:{_NOT_A_NAME})\b))"
    r"|\W*©|\([a-z ]+[-/] ?(?:pe|sp|rj|mg|ba|ce|pr|rs|sc|df|go|pb|rn)\)$"
)
_SIGNATURE = re.compile(rf"\((?i:por) (?!(?i:{_NOT_A_NAME})\b)[A-Z]\w+ [A-Z]\w+\)?$")
_ADDRESS = re.compile(r"https?://|www\.\w|\w@\w+\.\w")
_LONGEST_CREDIT = 160  # a longer line is a song that lost its line breaks
# The first words of the marks and credits that can do without brackets, colons and digits.
OPENERS = (_VOCABULARY - NEUTRAL) | _set(
    """www composicao by letra capo capotraste forma ccli copyright todos enviado enviada postado postada adicionado
    adicionada corrigido corrigida digitado digitada traduzido traduzida adaptado adaptada"""
)


def is_credit(line: str) -> bool:
    """Whether `line` names who wrote, sent or owns the song, or its key and tuning."""
    return len(line) <= _LONGEST_CREDIT and bool(
        _CREDIT.match(fold(line)) or _SIGNATURE.match(line) or _ADDRESS.search(line.lower())
    )
