"""Unnamed faces that recur, so that a member can be named in one step."""

from typing import NamedTuple

import sqlalchemy as sa

from fondly import keys
from fondly.catalogue.computed import faces, items
from fondly.catalogue.database import Catalogue
from fondly.catalogue.media import leads_its_moment
from fondly.catalogue.visibility import HOUSEHOLD, Audience, visible
from fondly.errors import FondlyError
from fondly.people import corrections, members, naming, references
from fondly.settings import Settings
from fondly.vision import matching

MOST_FACES = 5000  # the newest; whoever matters to a household is among them


class FaceAt(NamedTuple):
    item: str
    position: int
    path: str


class Group(NamedTuple):
    faces: tuple[FaceAt, ...]

    @property
    def id(self) -> str:
        """Changes with the group, so that naming it never confirms a face that the user did not see."""
        return keys.short_hash(" ".join(sorted(f"{face.item}:{face.position}" for face in self.faces)))[:8]


def unnamed_groups(db: sa.Connection, settings: Settings, audience: Audience = HOUSEHOLD) -> list[Group]:
    """The largest first."""
    unnamed = (faces.c.person.is_(None), faces.c.ask.is_(None), faces.c.embedding.is_not(None))
    found = sa.select(faces.c.item, faces.c.position, faces.c.embedder, faces.c.embedding, items.c.path).join(
        items
    )
    found = found.where(*unnamed, visible(audience), leads_its_moment())
    rows = db.execute(
        found.order_by(items.c.day.desc(), faces.c.item, faces.c.position).limit(MOST_FACES)
    ).all()
    groups = []
    for embedder in {row.embedder for row in rows}:
        alike = [row for row in rows if row.embedder == embedder]
        limits = matching.limits_for(embedder, settings)
        for indices in matching.group_unnamed(references.stack(alike), naming.picture_numbers(alike), limits):
            groups.append(
                Group(tuple(FaceAt(alike[i].item, alike[i].position, alike[i].path) for i in indices))
            )
    return sorted(groups, key=lambda group: -len(group.faces))


def name_group(
    catalogue: Catalogue, settings: Settings, group: str, name: str, audience: Audience = HOUSEHOLD
) -> str:
    """Confirms every face of the group as this member, who is added if new. Returns the member's id."""
    with catalogue.read() as db:
        found = next((found for found in unnamed_groups(db, settings, audience) if found.id == group), None)
    if found is None:
        raise FondlyError("There is no such group now. Groups change as pictures arrive, so list them again.")
    with catalogue.write() as db:
        person = members.ensure(db, name)
        for face in found.faces:
            corrections.record(db, face.item, face.position, "is", person)
    return person
