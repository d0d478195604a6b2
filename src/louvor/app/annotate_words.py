"""The annotation page's sentences, in Portuguese and English."""

from louvor.songs.labels import NOT_WORSHIP, PORTUGUESE, WORSHIP

LANGUAGES = ("pt", "en")

_WORDS = {
    WORSHIP: (PORTUGUESE[WORSHIP], "Worship"),
    NOT_WORSHIP: (PORTUGUESE[NOT_WORSHIP], "Not worship"),
    "skip": ("Não dá para julgar", "Can't judge"),
    "heading": ("Anotação de músicas", "Labelling songs"),
    "other_language": ("English", "Português"),
    "name": ("Seu nome ou apelido", "Your name or nickname"),
    "name_hint": (
        "Use sempre o mesmo, para continuar de onde parou. Na primeira vez, leia o guia e faça o treino.",
        "Keep the same one, to go on where you stopped. If you are new, read the guideline and practise.",
    ),
    "name_needed": ("Digite um nome para começar.", "Type a name to begin."),
    "start": ("Começar a anotar", "Start labelling"),
    "practise": ("Fazer o treino", "Practise"),
    "leave": ("Sair", "Leave"),
    "practice": ("Treino", "Practice"),
    "progress": ("Respondidas: {done} · Faltam até: {left}", "Answered: {done} · Left at most: {left}"),
    "practice_progress": ("Respondidas: {done} · Faltam: {left}", "Answered: {done} · Left: {left}"),
    "question": (
        "O tema central é a exaltação, o louvor ou a devoção a Deus?",
        "Is its central theme the exaltation of, praise of, or devotion to God?",
    ),
    "marks": (
        "As palavras destacadas só contam quando louvam ou expressam devoção.",
        "The highlighted words count only where they praise or express devotion.",
    ),
    "comment": ("Comentário (opcional)", "Comment (optional)"),
    "comment_hint": (
        "Escreva antes de responder. Esc sai do campo.",
        "Write it before you answer. Esc leaves it.",
    ),
    "undo": ("Desfazer", "Undo"),
    "saved": ("Música anterior: resposta salva", "Previous song: answer saved"),
    "you": ("Você", "You"),
    "model": ("Modelo", "Model"),
    "chance": ("{percent}% de chance de adoração", "{percent}% chance of worship"),
    "earlier": ("Rótulo anterior", "Earlier label"),
    "right": ("Igual à referência", "Same as the reference"),
    "wrong": ("Diferente da referência", "Not the same as the reference"),
    "reference": ("Referência", "Reference"),
    "theme": ("Tema", "Theme"),
    "invented": (
        "As letras do treino são inventadas, e os rótulos de referência foram dados por um modelo.",
        "The practice lyrics are invented, and their reference labels are model-labelled.",
    ),
    "next": ("Próxima", "Next"),
    "score": (
        "Fim do treino: {right} de {done} iguais à referência.",
        "Practice is over: {right} of {done} match the reference.",
    ),
    "finished": ("Não há mais músicas para você. Obrigado!", "There are no more songs for you. Thank you!"),
    "guideline": ("Guia de anotação", "Labelling guideline"),
    "only_label": (
        "Esta página guarda o rótulo e o comentário. A proporção e o tema ajudam a chegar a ele.",
        "This page keeps the label and the comment. The share and the theme help you to reach it.",
    ),
    "stale": (
        "Essa música já tinha sido respondida ou saiu da fila. Nada foi alterado.",
        "That song was already answered or has left the queue. Nothing was changed.",
    ),
    "failed": (
        "O servidor não confirmou. Verifique se ele está rodando e tente de novo.",
        "The server did not confirm that. Check that it is running, and try again.",
    ),
}


def words(lang: str) -> dict[str, str]:
    """The sentences in one language."""
    return {name: pair[LANGUAGES.index(lang)] for name, pair in _WORDS.items()}
