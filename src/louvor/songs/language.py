"""Whether a lyric is in Portuguese, told from its commonest words.

General language detectors fail on what matters here: a four-line chorus, or one made of
*aleluia* and *hosana*. So a song counts as Portuguese unless it shows that it is not.
Words are folded, and each counts once, so a chorus of "la la la" proves nothing.
"""

from louvor.songs.text import words

_COMMON = {
    "Portuguese": """nao eu meu meus minha voce com em um uma ao aos os da dos das na nas pra senhor deus teu teus
        tua tuas seu sua ele ela e o sou vou vem tem sem mais coracao ceu louvor tudo quando quem quero mim foi
        vai pelo pela nosso nossa onde sempre assim bem tao ja ha sei estou muito hoje pai filho espirito
        cordeiro rei nome louvar louvai aqui so ate isso ser ter faz pois entao agora povo fogo chao mae mao
        maos olhos seja tambem meu terra nos nem sao irmao bom nova novo graca forca""",
    "English": """the and you your i my is of to in it that we are for with be will all on this lord god love
        he his our have not can when what but there was am know heart life holy praise name from who they
        see now let how king glory worthy great forever like just up out""",
    "Spanish": """el la los las y yo mi mis en con un una del al senor dios eres soy estoy quiero corazon cielo
        tus su sus muy pero cuando quien donde siempre hoy hay ya voy ven tiene puedo nombre rey espiritu
        alabanza alabar gracias gracia tierra nuestro nuestra hijo fuego ojos manos ahora mio solo sin
        lo le les fue hacer cordero""",
    "Italian": """il di che non per sono sei io mio ti della nel gli signore dio cuore piu tutto come questo
        anche noi vita amore gesu ho ci ed nella tuo suo ogni""",
    "French": """je le les et est dans pour pas qui mon ton vous nous des du une sur seigneur dieu coeur
        toi moi suis avec amour""",
    "German": "ich du und der die ist nicht mein dein wir ein zu mit herr gott bist dich mich auf den",
    "Latin": """et in est qui deo dei domine dominus nobis sanctus cum ad non mundi tibi nostrae nostra
        spiritus pater tuum sicut ut""",
}
_MARKERS = {language: frozenset(common.split()) for language, common in _COMMON.items()}
_PORTUGUESE = _MARKERS.pop("Portuguese") - {"aqui", "ser", "nos"}  # Spanish has these too
_MARKERS["Italian"] -= {"ti", "sei", "sono", "come"}  # and Portuguese has these
_MARKERS["Spanish"] -= {"solo", "lo"}
_MARKERS["Latin"] -= {"dei"}
UNKNOWN = "another language"


def foreign_language(text: str) -> str | None:
    """The English name of the language that `text` is in, or None if it is Portuguese."""
    found = set(words(text))
    portuguese = len(found & _PORTUGUESE)
    count, language = max((len(found & markers), name) for name, markers in _MARKERS.items())
    if count > portuguese and count >= 2:
        return language
    if len(found) >= 20 and portuguese < len(found) / 20:
        return UNKNOWN
    return (
        UNKNOWN if not portuguese and sum(max(word) > "\u024f" for word in found) > len(found) / 2 else None
    )
