"""The kinds of value that requests carry, each checked before it reaches the catalogue."""

from typing import Annotated, Literal

from fastapi import Depends, Query
from pydantic import StringConstraints

from fondly.diary.span import Span

Id = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]
Text = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]  # PostgreSQL can't hold a null character
Line = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f]*$", min_length=1, max_length=1000)]
Method = Literal["best", "redes", "redes-emotion", "max-emotion", "time"]
Expression = Literal["anger", "disgust", "fear", "happiness", "neutral", "sadness", "surprise"]


async def _span(
    when: Annotated[Text, Query(description="A day, month, year or `FROM..TO`.", examples=["2024-05"])] = "",
) -> Span:
    return Span.parse(when)


When = Annotated[Span, Depends(_span)]
