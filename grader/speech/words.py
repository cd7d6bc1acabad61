"""Splits text into sentences of words, and knows the few words that differences between runs can't give."""

import re
import unicodedata
from functools import lru_cache

Sentence = tuple[str, ...]

_GLUED = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z]) ?#(?=\d)|(?<=\b[XO])(?=wins|won|has|is\b|s\b)")
_SPACED = re.compile(r"(?<![\w'])[^\W\d_]([ .-])(?:[^\W\d_]\1)+[^\W\d_]\b")
_SENTENCE_END = re.compile(r"\n|(?<=[!?])(?![!?])|(?<=[^\d\s.]\.)\s|(?<=[^\n]\d\.)\s+(?=[A-Z])")
_UNACCENTED = str.maketrans({"ı": "i", "ł": "l", "Ł": "L", "ø": "o", "Ø": "O", "ß": "ss", "đ": "d", "Đ": "D"})
# Lines and boxes are decoration. Other symbols may be a player's mark.
_WORD = re.compile(
    r"[0-9]+|[a-z]+|[^\W0-9a-z_]+|[^\w\s\u2500-\u2570\u2574-\u259f!\"'(),\-./:;<=>?\[\\\]_`{|}~¡¿’‘“”…]"
)


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_UNACCENTED))
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")


def _closed_up(letters: re.Match[str]) -> str:
    """As "W I N S" is a word, and "X O X" is none."""
    word = letters[0][::2]
    return word if len(set(word)) > 2 else letters[0]


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(_unaccented(words).split())})\b".replace("_", " "))


# Matched against a sentence's words, in lower case and without accents. "_" stands for a space.
WIN = _any_of(
    r"\w*wins? \w*winners? winning won victor\w* congrat\w* champion\w* gana\w* gano gewinn\w* gewonnen sieg\w*"
    r" gagn\w* vainqueur venc\w* ganh\w* vin[ct]\w* wint winnaar wygr\w* kazan\w* menang pemenang\w* vann vant vunnit"
    r" bravo felicit\w* parabens gluckwunsch vyhr\w* nyert\w* pobj?ed\w* castig\w* побед\w* выигр\w* перем[іо]г\w*"
    r" \w*[赢贏胜勝]\w* \w*승리\w*"
)
LOSE = _any_of(
    r"lose[sr]? loose[sr]? lost losing pierde\w* perd\w* perso verlier\w* verloren verliest przegr\w* kalah"
    r" kaybet\w* prohr\w* vesztett\w* izgubi\w* pierdut thua"
    r" проигр\w* \w*[負输輸]\w* \w*패배\w*"
)
UNWON = _any_of(  # a win that is denied, imagined or still to come
    r"(t|not|never|can|could|will|ll|would|may|might|almost|nearly)_(\w+_){0,2}w[io]n if unless si wenn"
)
SYMPATHY = _any_of("better_luck")
PRAISE = _any_of(r"congrat\w* bravo felicit\w* parabens gluckwunsch well_done")
LOST_TO = _any_of("to against para pra contra contre contro gegen tegen ante")  # before whoever won
WON_OVER = _any_of("against over contra contre contro gegen tegen sobre")
BEAT = _any_of("beats? beaten defeats? defeated")
_PLAIN_TIES = (
    r"tie[ds]? draws? drawn stalemate empat\w* unentschieden egalite pareggio gelijk\w* remis berabere oavgjort"
    r" uavgjort remiza dontetlen ничья нічия \w*平局\w* \w*平手\w* \w*引き分け\w* \w*무승부\w* \w*비겼\w*"
)
PLAIN_TIE = _any_of(_PLAIN_TIES)  # the other words of TIE have further uses
TIE = _any_of(
    rf"{_PLAIN_TIES} drew cats? cat_s deadlock\w* nobody no_one noone no_winners? neither no_body no_player"
    r" null? nulle patta velha seri nadie niemand ninguem keiner ninguno nessuno nikt никто"
)
CATS_GAME = _any_of(r"^cats?$ cat(_?s)?_game")
NO_WINNER = _any_of(  # a tie, unless it is said of a player
    r"(not?|t|without|kein\w*|ohne|ningun\w*|sin|sem|nao|nenhum\w*|nessun\w*|aucun\w*|pas|geen)_(\w+_){0,3}"
    r"(winners?|gewinner|sieger|ganador|vencedor|ganhador|vincitore|gagnant|vainqueur|winnaar)"
    r"(?!_(is|was|e|es|ist|est|foi)\b)"
)
FULL = _any_of("full filled no_more no_moves no_space out_of")
OVER = _any_of(r"over end\w* finish\w* \w*bye thanks? done")
YOU = _any_of("you u")
TURN = _any_of("turn turno tour zug reihe vez beurt")
_WRONG = r"invalid illegal wrong not_valid not_allowed invalid[ao] ungultig\w*"
WRONG = _any_of(_WRONG)  # the other words of REFUSAL may also follow a game
REFUSAL = _any_of(f"{_WRONG} taken occupied try_again")
AGAIN = _any_of(
    r"again another restart replay rematch new_game continue y_n yes_no otra nuevo nochmal erneut rejouer"
    r" novamente s_n j_n o_n"
)
HOW_TO_ANSWER = _any_of("type enter press yes")
QUIT = _any_of(
    r"quit exit stop end leave resign surrender concede forfeit give_up abort cancel undo"
    r" restart help pass skip save load hint menu salir beenden sair"
)
PASS = _any_of(r"pass\w* skip\w* no_(\w+_)?moves? can_?(no)?t_move")
LAST = _any_of(r"last final ultim\w* letzte\w* dernier\w*")

# What a player is usually called, first then second, where the program hasn't shown us.
ORDINALS = (("first", "second"), ("one", "two"), ("uno", "dos"), ("eins", "zwei"))
COLOURS = ("black", "white", "red", "yellow", "blue", "green")
BEGINS = _any_of(r"first starts? begins? toss empieza comienza beginnt commence comeca")
PLAYER = _any_of(
    r"players? p user jugadora? spieler joueur jogador giocatore speler numero number gracz oyuncu pemain"
)
THE_PERSON = (
    "you",
    "human",
    "humano",
    "humain",
    "user",
    "usuario",
    "voce",
    "vous",
    "usted",
    "ganaste",
    "игрок",
)
COMPUTER = _any_of(
    r"computer comp cpu ai bot pc machine robot computadora? ordenador ordinateur rechner maquina компьютер"
)


@lru_cache(maxsize=4096)
def sentences(text: str) -> tuple[Sentence, ...]:
    text = _unaccented(_GLUED.sub(" ", _SPACED.sub(_closed_up, text)))
    found = (tuple(_WORD.findall(part.lower())) for part in _SENTENCE_END.split(text))
    return tuple(sentence for sentence in found if sentence)


def words(text: str) -> Sentence:
    return tuple(word for sentence in sentences(text) for word in sentence)


def has(pattern: re.Pattern[str], sentence: Sentence) -> bool:
    return pattern.search(" ".join(sentence)) is not None


def tells_a_result(text: str) -> bool:
    return any(has(outcome, words(text)) for outcome in (WIN, TIE, BEAT))


def phrases(sentence: Sentence) -> set[Sentence]:
    """Each word, and each pair of neighbours, with the sentence's ends as empty words."""
    return {(word,) for word in sentence} | set(zip(("", *sentence), (*sentence, ""), strict=True))
