"""The words by which a program offers a game for two, a computer player, or a level of it."""

import re


def beginning(words: str) -> re.Pattern[str]:
    """Finds a word that begins as one of these does, in any case."""
    return re.compile(rf"\b(?:{words})", re.IGNORECASE)


TWO_PEOPLE = beginning(
    r"(two|2)\W?(human )?(player|p\b|jugad|spieler|joueur)|friend|multi|pvp|another"
    r"|(human|player)\W+v\w*\W+(human|player)"
    r"|(?P<side>[hjps]\w*)\W*(vs?|versus|x|contra|contre|gegen)\W*(?P=side)\b"
)
PERSON = beginning(r"human|person")
COMPUTER = beginning(
    r"comput|cpu|ai\b|a\.i|ia\b|bot\b|machine|[jph][xv][mce]\b|robot|m[aá]quina|single|solo|(one|1)\W?player|1p\b"
    r"|ordenador|pc\b"
)
PERFECT = beginning(r"imposs?i|unbeatable|perfect|expert|minimax")
STRONG = beginning(rf"hard|diff?[ií]cile?\b|schwer|smart|{PERFECT.pattern}")
