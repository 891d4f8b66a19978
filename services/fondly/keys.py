"""Where lasting objects live in the store. All that is derived from an item is under one prefix."""

import hashlib


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def still_id(video: str, seconds: float) -> str:
    return short_hash(f"{video}@{round(seconds * 1000)}")


def derived(item: str) -> str:
    return f"derived/{item[:2]}/{item}/"


def preview(item: str) -> str:
    return derived(item) + "preview.jpg"


def still(video: str, seconds: float) -> str:
    return derived(still_id(video, seconds)) + "still.jpg"


def timeline(video: str) -> str:
    return derived(video) + "timeline.json"
