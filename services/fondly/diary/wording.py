"""How a page is put into words, wherever it is shown."""

from datetime import date

from fondly.catalogue.media import Media
from fondly.diary.page import MOOD_WORDS, Page
from fondly.ranking.merit import listing


def long_date(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B} {day.year}"


def sentence(phrases: tuple[str, ...]) -> str:
    text = " · ".join(phrases)
    return text[:1].upper() + text[1:]


def headline(page: Page) -> list[str]:
    special = [f"A special day: {listing(page.special)}"] if page.special else []
    company = [f"With {listing(page.names)}"] if page.names else []
    return [*special, *company, *([MOOD_WORDS[page.mood]] if page.mood else [])]


def moment_label(picture: Media) -> str:
    """The time of day and, for a still, its place in the video."""
    row = picture.row
    parts = ["date guessed"] if picture.is_guessed else [f"{row.taken:%H:%M}"] if row.has_time else []
    if row.kind == "still":
        parts.append("{}:{:02} into a video".format(*divmod(int(row.seconds), 60)))
    return ", ".join(parts)


def description(picture: Media) -> str:
    """Alternative text, for those who can't see the picture."""
    others = sum(face.name is None for face in picture.faces)
    strangers = [f"{others} {'other ' if picture.names else ''}{'person' if others == 1 else 'people'}"]
    who = listing([*picture.names, *(strangers if others else [])])
    return f"A picture of {who}" if who else "A picture of the scene"
