"""Reads a date and time as an LMS or a spreadsheet writes it."""

import re
import unicodedata
from datetime import datetime, timedelta, timezone

# How the months begin in English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTHS = [
    re.compile(rf"\b({names})[a-z]*")
    for names in (
        "jan|ene|gen",
        "feb|fev",
        "mar|mrz|maa|mrt",
        "apr|avr|abr",
        "may|mai|mag|mei",
        "jun|juin|giu",
        "jul|juil|lug",
        "aug|aou|ago",
        "sep|set",
        "oct|okt|ott|out",
        "nov",
        "dec|dez|dic",
    )
]
_ISO = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_NUMERIC = re.compile(r"(\d\d?)([-/.])(\d\d?)[-/.](\d{4}|\d\d)\b")
_WORDED = re.compile(r"(?:\b(\d\d?)\D+?)?(?:\b(\d\d?)(?:st|nd|rd|th)?\W+)?(\d{4})\b")
_CLOCK = re.compile(
    r"(?:t|\D*?)(\d\d?)(?:[:h._ ]?(\d\d)(?::(\d\d)(?:\.\d+)?)?)?\s*(?:([ap])\.? ?m\.?)?"
    r"\s*(?:(z|utc|gmt)?\s*(?:([-+])(\d\d):?(\d\d)?)?|uhr|h)"
)


def read_time(text: str) -> datetime | None:
    """None if it can't be read for certain, as 03/04/2030 can't. A day alone means its last minute."""
    text = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower().strip()
    try:
        year, month, day, rest = _split_date(text)
        if not rest.strip(" ,."):
            return datetime(year, month, day, 23, 59)
        if not (clock := _CLOCK.fullmatch(rest)):
            return None
        hour, minute, second, half, utc, sign, zone_hours, zone_minutes = clock.groups()
        hour = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
        offset = timedelta(hours=int(zone_hours or 0), minutes=int(zone_minutes or 0))
        zone = timezone(-offset if sign == "-" else offset) if utc or sign else None
        return datetime(year, month, day, hour, int(minute or 0), int(second or 0), tzinfo=zone)
    except ValueError:
        return None


def _split_date(text: str) -> tuple[int, int, int, str]:
    if found := _ISO.match(text):
        return int(found[1]), int(found[2]), int(found[3]), text[found.end() :]
    if found := _NUMERIC.match(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        if found[2] == "." or first > 12 or first == second:
            first, second = second, first
        elif second <= 12:
            raise ValueError("day and month could be either way round")
        return year + 2000 * (year < 100), first, second, text[found.end() :]
    text = re.sub(r"^(\d\d?-[a-z]+-)(\d\d)\b", r"\g<1>20\2", text)  # Excel's 21-Oct-30
    if (found := _WORDED.search(text)) and (day := found[1] or found[2]):
        date = text[: found.end()]
        # The last such word is the month: "martes" and "mardi" come before it.
        words = [(word.start(), n) for n, month in enumerate(_MONTHS, 1) for word in month.finditer(date)]
        if words:
            return int(found[3]), max(words)[1], int(day), text[found.end() :]
    raise ValueError("no date")
