"""The template environment. Everything is escaped, so users' text stays text."""

from datetime import datetime
from functools import cache
from pathlib import PurePosixPath

import jinja2
from fastapi import Request
from fastapi.responses import HTMLResponse

from fondly.diary import wording
from fondly.diary.page import MOOD_WORDS
from fondly.ranking.merit import listing

# An expression is a guess about a face, so it is worded as a look and not as a feeling.
LOOKS = {
    "happiness": "happy",
    "surprise": "surprised",
    "neutral": "calm",
    "sadness": "sad",
    "fear": "afraid",
    "anger": "cross",
    "disgust": "put off",
}


def render(request: Request, template: str, *, status: int = 200, **values: object) -> HTMLResponse:
    caller = getattr(request.state, "caller", None)
    page = _templates().get_template(f"{template}.html")
    zone = request.app.state.ports.settings.timezone
    shared = {
        "me": caller,
        "edits": bool(caller and caller.role != "viewer"),
        "here": request.url.path,
        "on_day": lambda seconds: datetime.fromtimestamp(seconds, zone).date(),
    }
    return HTMLResponse(page.render(shared | values).encode(errors="replace"), status)


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("fondly.api"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
    )
    templates.globals.update(words=wording, moods=MOOD_WORDS, looks=LOOKS)
    templates.filters.update(
        listing=listing,
        long_date=wording.long_date,
        short_date=lambda day: f"{day.day} {day:%b} {day.year}",
        clock=lambda seconds: "{}:{:02}".format(*divmod(int(seconds or 0), 60)),
        counted=lambda count, noun: f"{count:,} {noun}{'' if count == 1 else 's'}",
        file_name=lambda path: PurePosixPath(path).name,
    )
    templates.globals["ui"] = templates.get_template("parts.html").module
    return templates
