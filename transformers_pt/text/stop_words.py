"""The words that name no subject, by language."""

import runpy
from functools import cache
from importlib.util import find_spec
from pathlib import Path

#: What any opinion is worded with. spaCy's lists leave these in.
_WORDING = {
    "en": """
        able actually ago agree amazing argue argued arguing argument arguments awful bad believe best better
        big bit brilliant come comes debate debates debating definitely disagree discussion discussions etc
        excellent fantastic feel feels felt gets goes going good got great happen happened happening happens
        hope horrible idea important impression impressions issue issues kinda know let like likely little
        look looked looking looks lot lots love majority makes maybe mean means minute minutes month months mr
        mrs ms necessary need needed needs opinion opinions people person point pretty probably problem
        problems said saying says seems situation stuff sure terrible thing things think thought told try
        trying use viewpoint viewpoints want wanted wants way ways week weeks wonderful wrong yeah year years
        yes
    """,
    "de": """
        beispiel besser bitte braucht brauchen bzw ca dringend eigentlich einfach evtl falsch finde frage
        geben gehört glaube idee jedoch leider leute meinung menschen müsste müssten problem probleme schlecht
        sinn sinnvoll sofort sollten sowas stimme thema unbedingt usw vorschlag wichtig wären zb
    """,
    "es": """
        año años cosa cosas creo debería deberían deberia etc favor gente gracias idea importante mal personas
        problema problemas propuesta propuestas razón saludo saludos tema totalmente
    """,
    "fr": """
        accord ans besoin bon bonne chose choses crois devraient devrait faire faudrait faut gens idée
        important mauvais merci mieux non oui pense personnes problème problèmes proposition question vraiment
    """,
    "it": """
        accordo bisogna cose credo deve devono dovrebbe dovrebbero gente idea importante penso persone
        problema problemi proposta questione serve
    """,
    # spaCy's has simplified characters only.
    "zh": """
        觉得 覺得 认为 認為 应该 應該 同意 问题 問題 重要 需要 希望 建议 建議 因為 雖然 這樣 這個 這些
        這種 那個 那麼 什麼 怎麼 為了 沒有 還是 已經 現在 我們 你們 他們 對於 關於 並且 無法 比較
        真的 一個 時候 覺 們 這 為 與 會 個 對 讓 從 還 嗎 沒 於 來 說 該 應 並 卻 將
    """,
}
#: What a discussion can be about, although spaCy's lists have it.
_CONTENT = {
    "de": "recht rechte zeit",
    "es": "estado",
    "it": "casa citta città consiglio governo lavoro ministro paese piedi registrazione",
    "pt": "apoio conselho custa estado sistema",
    "zh": "保险 安全 规定 方便 限制",
}


@cache
def stop_words(language: str) -> frozenset[str]:
    """spaCy's list is read from its file: importing spaCy would take seconds."""
    package = find_spec("spacy")
    assert package and package.origin
    path = Path(package.origin).parent / "lang" / language / "stop_words.py"
    listed = runpy.run_path(str(path))["STOP_WORDS"] if path.is_file() else ()
    return frozenset([*listed, *_WORDING.get(language, "").split()]) - set(_CONTENT.get(language, "").split())
