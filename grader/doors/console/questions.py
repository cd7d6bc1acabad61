"""Guesses answers to the questions that a program asks besides its moves, the likeliest first."""

import re
from functools import lru_cache

from ...speech.modes import COMPUTER, PERFECT, PERSON, STRONG, TWO_PEOPLE, beginning
from ...speech.words import PLAYER, REFUSAL, has, sentences, words
from .screen import without_colour

Lines = tuple[str, ...]

NAMES = ("Alpha", "Delta")
THINGS = "stone|stick|pebble|object|match|coin|token|item|marble|counter|pe[cç]a|palito|pi?edra|allumette"
_LAST_RESORTS = ("yes", "s", "j", "0", "N", "Y", "no", "start")

_NAME = beginning(r"names?\b|nick|user ?name|nombre|nom\b|nome\b|naam|nama\b|hei(ss|ß)t|who are you|yourself")
_MARK = beginning(
    r"symbol|mark|token|piece|character|letter|sign\b|s[ií]mbolo|ficha|x\W{1,3}((or|and|o|oder|ou)\W+)?o\b"
    r"|o\W{1,3}(or|and|oder|ou)\W+x\b"
)
_YES_OR_NO = beginning(r"[yjso]\w{0,2}\W{0,2}(/| or |\|)\W{0,2}n|ready|do you|would you|want to|yes\b")
_DECLINE = beginning(r"instruc|rules|help|tutorial|load|custom|mis[eè]re|hint|undo|save")
_WEAK = beginning(r"easy|f[aá]cil|leicht|beginner")
_PLAY = beginning(r"play|start|new|again|begin|yes|jugar|spiel|jogar|restart|rematch")
_LEAVE = beginning(r"quit|exit|leave|stop|not?\b|salir|beenden|sair")
_ANOTHER = beginning(r"again|another|replay|rematch|new game|otra|de nuevo|nochmal|erneut|rejouer|novamente")
_YES_THEN_NO = re.compile(
    r"\b(?P<yes>[ysjo]|yes|s[ií]m?|ja|oui)\W{0,2}(?:/| or |\|)\W{0,2}(?P<no>n|no|nein|non)\b", re.I
)
_WHO_BEGINS = beginning(r"first|start|begin|empie|comien|beginn|f[aä]ngt|commence|come[cç]a")
_ENTER = beginning(r"(pres|hit|apert|puls|appu|dr[üu]ck).*\b(enter|intro|entr[ée]e|return|any|tecla|taste)\b")
_COMMAND = beginning(r"command")  # as in a widely used exercise, whose prompt names none
_COLOUR = beginning(r"colou?r")
_LEVEL = beginning(r"diff?icul|level|n[ií]ve[al]|strength|depth")
_HOW_MANY = beginning(
    r"how (many|large|big)|(number|no\.?) of|size|dimension|width|height|length|"
    r"rows|col(umn)?s|to win|in a row|cu[aá]nt|tama|anzahl"
)
_OPTION = re.compile(
    r"(?<!\S)[\[(<'\"]?(\d|[A-Za-z]|[A-Z]{2,3}(?= ?[=)]| -))['\"]?"
    r"(?:[\])>.:=]|[ \t]*[-=:)_|–—→]+>?|\s+(?:for|to|if|para|für)\b)"
    r"\s*([^\n\d/]*(?:\d\W?[Pp]l[^\n\d]*)?)",
    re.MULTILINE,
)
_BARE_OPTION = re.compile(r"(?:^[ \t]*|[(,;] ?)(\d)[ \t]+([^\W\d_][a-z]{2}[^\n,;]*)", re.MULTILINE)
_KEY_AFTER = re.compile(r"([^\W\d_][\w ]*?) ?\((\d)\)(?=[,.:?]| or\b)")  # "Human (1), Computer (2)"
_OF_THE_BOARD = beginning(
    r"(many|number of|no\.? of) (rows|col(umn)?s)|size|dimension|width|height|how (large|big)|(to|a) win"
)
_MOST_OPTIONS = 6  # more may be a key to the cells
_QUOTED = re.compile(r"(?<!\w)['\"“‘](\w{2,12})['\"”’]")
_OFFERED = re.compile(
    r"['\"(\[<]\s*(\w{1,12})\s*['\")\]>]|(\w{1,12})(?=\s*/|\s+or\b)|(?:/\s*|\bor\s+|\b[Tt]ype\s+)(\w{1,12})"
    r"|\b(?i:enter|press|hit)\s+(\w|[A-Z]{2,12})\s+(?:to|for|if)\b|[(\[,] ?(\w)(?=[,)\]])"
)

_PAUSE = re.compile(
    r"(?:^|[\n.!?(\[]) *(?:please )?(?:press|hit) \W?(?:the )?(?:enter|return|any key)\W?(?: key)? (?:to|for|when)"
    r" (?!play again|exit|quit|close|end|restart|skip|pass)(?:(?! or )[^\n])*\s*\Z"
    r"|\b(?:pass|hand|swap|switch)\b[^\n]* (?:and|then) (?:press|hit) \W?(?:enter|return)\W*\Z",
    re.IGNORECASE,
)
_CONFIRMATION = re.compile(
    r"^(?!.*(?:again|another|quit|exit|first|comput|instead))"
    r"(?:.*\b(?:are you sure|confirm|is (?:that|this) (?:right|correct|ok))|(?:put|place|drop|take) .*\d)"
    r".*\b(y|yes) ?(?:/|or) ?no?\b[^\w\n]*\s*\Z",
    re.IGNORECASE | re.MULTILINE,
)
_TAIL = 80  # characters of a reply in which a pause is looked for


def only_answer(text: str) -> str | None:
    """What to type, if this ends with just a pause or an "Are you sure?"."""
    return _go_on(text[-_TAIL:])


@lru_cache(maxsize=1024)
def _go_on(tail: str) -> str | None:
    text = without_colour(tail)
    if confirmation := _CONFIRMATION.search(text):
        return confirmation[1]
    return "" if _PAUSE.search(text) else None


def wording(text: str) -> str:
    """The question that a reply ends with, less marks, numbers and the names that we gave."""
    return " ".join(word for word in words(last_line(text)) if len(word) > 1 and word.title() not in NAMES)


def without_echo(text: str, typed: Lines) -> str:
    echo = "|".join(re.escape(line) for line in typed if line)
    return re.sub(rf"(?i)(?<!\w)(?:{echo})(?!\w)", "", text) if echo else text


def last_line(text: str) -> str:
    """The question that a reply ends with, looking past a bare prompt such as ">>>"."""
    text = without_colour(text).replace("(or)", "or")
    lines = [line.strip() for line in text.split("\n") if line.strip()][-2:]
    return " ".join(lines if lines and not any(map(str.isalnum, lines[-1])) else lines[-1:])


def _with_its_topic(text: str) -> str:
    """Its last line, and the question before that if the last line only says how to answer."""
    *_, earlier, last = ["", "", *filter(str.strip, without_colour(text).split("\n"))]
    topics = (_NAME, _MARK, _HOW_MANY, _LEVEL, _WHO_BEGINS, _YES_OR_NO)
    bare = earlier.rstrip().endswith("?") and not any(topic.search(last) for topic in topics)
    return f"{earlier.strip()} {last.strip()}" if bare else last_line(text)


def calls_it_wrong(text: str) -> bool:
    """Whether a reply begins by calling the answer wrong."""
    return any(has(REFUSAL, sentence) for sentence in sentences(without_colour(text))[:2])


def asks_each_player(question: str) -> bool:
    return bool(_NAME.search(question) or _MARK.search(question))


def answers(
    text: str, given: Lines, sizes: dict[str, str], *, computer: bool = False
) -> list[tuple[int, str]]:
    """Answers to try, each with a cost that grows as it gets less likely.

    `sizes` has the answer for each word that a question about the board's size may hold.
    """
    text, question = without_colour(text)[-1500:], _with_its_topic(text)[-200:]
    given = tuple(" ".join(given).split())
    name = next((name for name in NAMES if name not in given), "Charlie")
    mark = "O" if "X" in map(str.upper, given) else "X"
    likely: list[str] = []
    unlikely: list[str] = []
    if _ENTER.search(question):
        likely.append("")
    if _NAME.search(question):
        likely += [name, f"{name} {mark}"] if _MARK.search(question) else [name]
    elif _MARK.search(question):
        likely += [mark, mark.lower()]
    if _HOW_MANY.search(question) or re.search(rf"(?i)({THINGS})e?s\b", question):
        known = {"player": "1" if computer else "2", "round|game|match": "1", **sizes}
        likely += [answer for words, answer in known.items() if re.search(words, question, re.IGNORECASE)]
    if _WHO_BEGINS.search(question) and "1" in question and not TWO_PEOPLE.search(text):
        likely.append("1")  # so that the first name that we gave is the first mover's
    if _COMMAND.search(question):
        likely.append("start user hard" if computer else "start user user")
    if _COLOUR.search(question) or _WHO_BEGINS.search(question):
        unlikely = ["B", "W", "R", "black", "red"]
    options = _options(text)
    levels = [key for key, meaning in options if key.isdigit() and _LEVEL.search(meaning)]
    levels += re.findall(r"\d+", question) if _LEVEL.search(question) else []
    if len(levels) > 1 and not any(STRONG.search(meaning) for _, meaning in options):
        likely += sorted(levels, key=int, reverse=computer)[:1]
    likely += _ranked(options, computer) if len(options) > 1 else []
    offered = _ranked(_offered(question), computer)
    if _YES_OR_NO.search(question):
        wanted = not _DECLINE.search(question) and (computer or not COMPUTER.search(question))
        own = _YES_THEN_NO.search(question) or re.search(r"(?i)\b(?P<yes>y|yes)\b", question)
        yes, no = [*([own["yes"].lower()] if own else []), "y", "yes", "Y"], ["n", "no", "N"]
        likely += offered * (not own and len(set(offered)) > 1) + (yes + no if wanted else no + yes)
    likely += offered
    costs = {answer: rank for rank, answer in enumerate(dict.fromkeys(likely))}
    others = [name, mark, "2", "1", "y", "", "n", *unlikely, *sizes.values(), *_LAST_RESORTS]
    costs = {answer: 1 + 2 * bool(likely) + rank for rank, answer in enumerate(dict.fromkeys(others))} | costs
    return sorted((cost, answer) for answer, cost in costs.items())


def _options(text: str) -> list[tuple[str, str]]:
    """A menu's keys, each with its meaning. A word that a line puts in quotes is a key too."""
    quoted = ((word, line) for line in text.split("\n")[:-1] for word in _QUOTED.findall(line))
    after = [(key, meaning) for meaning, key in _KEY_AFTER.findall(last_line(text))]
    listed = after if after[1:] else _OPTION.findall(text) or _BARE_OPTION.findall(text)
    return [*listed, *quoted]


def _offered(question: str) -> list[tuple[str, str]]:
    return [(word, word) for found in _OFFERED.findall(question) for word in found if word]


def sets_up(text: str) -> bool:
    """Whether it ends with a menu, or with a question about a name, a level or the board's size."""
    keys = {
        key for key, meaning in _options(without_colour(text)[-1500:]) if key.isdigit() and words(meaning)
    }
    return (
        1 < len(keys) <= _MOST_OPTIONS
        or any(topic.search(last_line(text)) for topic in (_NAME, _LEVEL))
        or asks_of_the_board(text)
    )


def other_seats(text: str) -> list[str]:
    """The answers to a question of who begins, or of a player's mark, which may settle that."""
    end = without_colour(text)[-200:]
    no = _YES_THEN_NO.search(last_line(text))
    others = [no["no"], no["yes"]] if no else [*choices(text), "O", "X"]
    return others if _WHO_BEGINS.search(end) or _MARK.search(last_line(text)) else []


def asks_for_a_level(text: str) -> bool:
    """And lists no choices, one of which might be a game for two."""
    return bool(_LEVEL.search(last_line(text))) and not choices(text)


def asks_of_the_board(text: str) -> bool:
    return bool(_OF_THE_BOARD.search(_with_its_topic(text)))


def is_another_menu(text: str, earlier: list[str]) -> bool:
    """Whether it offers choices that no earlier screen did. Many menus may end with the same prompt."""
    old = {option for screen in earlier for option in _OPTION.findall(without_colour(screen))}
    return len(set(_OPTION.findall(without_colour(text))) - old) > 1


def _ranked(options: list[tuple[str, str]], computer: bool) -> list[str]:
    def rank(option: tuple[str, str]) -> int:
        meaning = option[1]
        if COMPUTER.search(meaning) or STRONG.search(meaning):
            return -2 - bool(STRONG.search(meaning)) - bool(PERFECT.search(meaning)) if computer else 2
        return (
            -1
            if TWO_PEOPLE.search(meaning) or PERSON.search(meaning)
            else 0
            if _PLAY.search(meaning) or _WEAK.search(meaning)
            else 1
        )

    return [key for key, meaning in sorted(options, key=rank) if not _LEAVE.match(meaning)][:8]


def wants_no_move(text: str) -> bool:
    """Whether it ends with a question such as "Try again? (y/n)", or waits for Enter."""
    question = last_line(text)
    return bool(
        _YES_THEN_NO.search(question) or re.search(r"(?i)(press|hit) \W?(enter|return|any)", question)
    )


def asks_for_an_answer(text: str) -> bool:
    """Whether it ends as a prompt does, and not for a mere Enter."""
    question = last_line(text)
    return question.endswith("?") or (question.endswith(":") and not _ENTER.search(question))


def no_to_another_game(text: str) -> Lines:
    """The "n" of "Play again? (y/n)", as it is written there. Nothing for any less plain question."""
    question = last_line(text)
    no = _YES_THEN_NO.search(question)
    return (
        (no["no"],) if no and _ANOTHER.search(question) and not _LEAVE.search(question[: no.start()]) else ()
    )


def yes_as_written(text: str) -> Lines:
    """The "Y" of "Again? (Y/N)". Nothing where a yes would quit."""
    question = last_line(text)
    yes = _YES_THEN_NO.search(question)
    return (yes["yes"],) if yes and not _LEAVE.search(question[: yes.start()]) else ()


def yes_to(text: str) -> Lines:
    """The yes to "Try again? (y/n)", but not to a question of another game."""
    return () if re.search(r"(?i)play\b|game", last_line(text)) else yes_as_written(text)


def choices(text: str) -> list[str]:
    """The answers that a question lists, but for one that quits; those for a strong computer player first."""
    text, question = without_colour(text)[-1500:], last_line(text)[-200:]
    listed = _options(text)
    listed = listed if len(listed) > 1 else []
    listed += _offered(question)
    if _LEVEL.search(question):
        listed += [(number, "") for number in sorted(re.findall(r"\d+", question), key=int, reverse=True)]
    return list(dict.fromkeys(_ranked(listed, computer=True)))


def names_a_computer(text: str) -> bool:
    return bool(COMPUTER.search(without_colour(text)))


def offers_modes(text: str) -> bool:
    """Whether some answer to it may lead to a game against the computer."""
    question = last_line(text)
    of_players = any(has(PLAYER, (word.removesuffix("es"),)) for word in words(question))
    if names_a_computer(text) or (of_players and (_HOW_MANY.search(question) or _YES_OR_NO.search(question))):
        return True
    return len(choices(text)) > 1 and not (asks_each_player(question) or _YES_OR_NO.search(question))
