"""The page's own sentences, in Portuguese and English. Labels, themes and notes are in `results.wording`."""

from louvor.results.wording import pick

WORDS = {
    "tagline": ("O que a sua igreja está cantando?", "What is your church singing?"),
    "song_tab": ("Uma música", "One song"),
    "repertoire_tab": ("Repertório", "Repertoire"),
    "trend_tab": ("Tendências", "Trends"),
    # One song
    "lyrics": ("Letra da música", "Lyrics, in Portuguese"),
    "paste": ("Cole a letra aqui. Pode ser com cifras.", "Paste the lyrics here. Chords are fine."),
    "analyse": ("Analisar", "Analyse"),
    "examples": ("Ou experimente uma letra inventada:", "Or try some invented lyrics:"),
    "song_waiting": (
        "Cole uma letra para saber se ela é de adoração, qual é o tema e quais palavras mais pesaram.",
        "Paste a song to see whether it is worship, what its theme is, and which words mattered most.",
    ),
    "model_says": ("Resultado do modelo", "The model's verdict"),
    "chance": ("Chance de ser adoração", "Chance of worship"),
    "theme": ("Tema", "Theme"),
    "unsure": ("em dúvida", "unsure"),
    "unsure_long": (
        "O modelo ficou em dúvida. Vale a pena reler a letra e decidir você mesmo.",
        "The model is unsure. Read the lyrics and decide for yourself.",
    ),
    "why": ("Por quê?", "Why?"),
    "legend": (
        "Cada estrofe tem a cor do resultado que teria sozinha. Palavras que mais pesaram:",
        "Each stanza has the colour of the verdict that it would get alone. The words that mattered most:",
    ),
    "for": ("a favor de adoração", "towards worship"),
    "against": ("contra", "against"),
    "unjudged": ("Sem resultado", "No verdict"),
    "reason": ("Motivo", "Reason"),
    "no_judgement": (
        "“Não Adoração” não é um juízo sobre o valor da música: testemunho, ensino e consolo também têm "
        "lugar na igreja.",
        "“Not worship” is no judgement of a song's worth: testimony, teaching and comfort have their place "
        "in church too.",
    ),
    "praise": ("exalta quem Deus é ou o que Ele fez", "exalts who God is or what He has done"),
    "thanks": ("agradece a Deus", "thanks God"),
    "devotion": ("declara a Deus amor, entrega ou confiança", "tells God of love, surrender or trust"),
    "prayer": ("faz um pedido ou uma confissão a Deus", "asks of God, or confesses to Him"),
    "testimony": ("conta a própria vida ou fé", "tells of the singer's own life or faith"),
    "encouragement": ("consola ou anima quem ouve", "comforts or heartens the listener"),
    "teaching": ("traz história bíblica, doutrina ou lição", "gives a Bible story, doctrine or lesson"),
    "invitation": (
        "chama à conversão, ao serviço ou à comunhão",
        "calls to conversion, service or fellowship",
    ),
    "other": ("família, homenagem e outros assuntos", "family, homage and other subjects"),
    # A repertoire
    "add_files": ("Adicionar arquivos", "Add files"),
    "try_sample": ("Ver com músicas inventadas", "Try invented songs"),
    "repertoire_waiting": (
        "Envie as músicas da sua igreja para ver quantas são de adoração e do que elas falam.",
        "Upload your church's songs to see how many are worship, and what they sing about.",
    ),
    "formats": (
        "Servem textos, cifras, planilhas e arquivos de programas de projeção. Para enviar uma pasta, "
        "compacte-a em zip. Até {megabytes} MB por envio.",
        "Text files, chord sheets, spreadsheets and projection programs' files all work. To send a folder, "
        "zip it. Up to {megabytes} MB at a time.",
    ),
    "is_sample": (
        "Músicas inventadas. Os seus arquivos tomarão o lugar delas.",
        "Invented songs. Your files will take their place.",
    ),
    "headline": ("{share} de adoração", "{share} worship"),
    "counted": ("Músicas com resultado: {judged} de {songs}.", "Songs with a verdict: {judged} of {songs}."),
    "counted_unsure": ("Em dúvida: {n}.", "Unsure: {n}."),
    "counted_people": ("Revisadas por você: {n}.", "Reviewed by you: {n}."),
    "no_theme": ("sem tema", "no theme"),
    "problems": ("Ficou de fora:", "Left out:"),
    "repeated": ("músicas que já estavam na lista: {n}", "songs that were already in the list: {n}"),
    "search": ("Buscar por título ou autor", "Search by title or author"),
    "no_match": ("Nenhuma música encontrada.", "No song found."),
    "tap": (
        "Toque em uma música para ver o porquê ou corrigir, e no nome de uma coluna para ordenar.",
        "Tap a song to see why or to correct it, and a column's name to sort.",
    ),
    "title": ("Música", "Song"),
    "author": ("Autor", "Author"),
    "year": ("Ano", "Year"),
    "label": ("Resultado", "Verdict"),
    "p_worship": ("Chance", "Chance"),
    "reviewed": ("revisada por você", "reviewed by you"),
    "your_verdict": ("Para você, esta música é:", "To you, this song is:"),
    "undo": ("Desfazer", "Undo"),
    "previous": ("Anterior", "Previous"),
    "next": ("Próxima", "Next"),
    "page": ("{page} de {pages}", "{page} of {pages}"),
    "xlsx": ("Baixar planilha (xlsx)", "Download xlsx"),
    "csv": ("Baixar CSV", "Download CSV"),
    "clear": ("Limpar lista", "Clear the list"),
    "confirm_clear": (
        "Limpar a lista? As correções que você não baixou serão perdidas.",
        "Clear the list? Corrections that you have not downloaded will be lost.",
    ),
    "keep": (
        "Baixe a planilha antes de fechar ou recarregar a página. Ela guarda as letras e as suas correções; "
        "para continuar depois, basta enviá-la aqui.",
        "Download the table before you close or reload the page. It keeps the lyrics and your corrections; "
        "to go on later, upload it here.",
    ),
    "expired": (
        "Esta sessão expirou. Envie os arquivos de novo.",
        "This visit has expired. Upload the files again.",
    ),
    # Trends
    "dated_files": ("Enviar músicas com ano", "Upload dated songs"),
    "use_repertoire": ("Usar o meu repertório", "Use my repertoire"),
    "trend_waiting": (
        "A adoração cresceu ou diminuiu com as décadas? Envie uma planilha com as colunas ano, autor e "
        "letra. Se ela já tiver uma coluna de rótulo, a letra é dispensável.",
        "Has worship grown or shrunk over the decades? Upload a table with the columns year, author and "
        "lyrics. If it has a label column, the lyrics can be left out.",
    ),
    "report": ("Baixar o relatório", "Download the report"),
    # The foot of the page
    "about": ("O que conta como adoração?", "What counts as worship?"),
    "about_worship": (
        "Uma música cujo tema central é exaltar a Deus, louvá-lo ou expressar devoção a Ele. Só a letra "
        "conta; título, artista e estilo, não. Os critérios seguem R. P. Veiga (UFLA, 2024).",
        "A song whose central theme is the exaltation of, praise of, or devotion to God. Only the words "
        "count, not the title, artist or style. The criteria follow R. P. Veiga (UFLA, 2024).",
    ),
    "about_model": (
        "O resultado vem de um modelo de computador, que às vezes erra. O modelo padrão aprendeu com letras "
        "rotuladas por um modelo de linguagem, e não por pessoas. A palavra final é sua.",
        "The verdict comes from a computer model, which is sometimes wrong. The default one learned from "
        "lyrics labelled by a language model, not by people. The last word is yours.",
    ),
    "about_privacy": (
        "Nenhum outro visitante vê as suas músicas. Os arquivos enviados são apagados em poucos minutos.",
        "No other visitor sees your songs. Uploaded files are deleted within minutes.",
    ),
}


def say(key: str, lang: str, **values: object) -> str:
    """The sentence `key` in `lang`, with `values` in its gaps."""
    portuguese, english = WORDS[key]
    return pick(lang, english, portuguese).format(**values)
