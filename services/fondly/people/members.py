"""Adding, changing and forgetting members. All but `find` and `everyone` need a write transaction."""

import unicodedata
import uuid
from collections.abc import Sequence
from datetime import date

import sqlalchemy as sa

from fondly.catalogue import days, traces
from fondly.catalogue.columns import Row
from fondly.catalogue.computed import faces, items
from fondly.catalogue.entered import face_corrections, people, portraits
from fondly.catalogue.visibility import HOUSEHOLD, Audience, visible
from fondly.edits.marking import set_mark
from fondly.errors import FondlyError
from fondly.people import corrections, naming, references

LONGEST_NAME = 100


def tidy_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 0 < len(name) <= LONGEST_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise FondlyError(f"A name needs 1 to {LONGEST_NAME} characters, and no control characters.")
    return name


def find(db: sa.Connection, name: str) -> Row | None:
    """By name, in any case."""
    wanted = tidy_name(name).casefold()
    return next(
        (person for person in db.execute(sa.select(people)).all() if person.name.casefold() == wanted), None
    )


def require(db: sa.Connection, name: str) -> Row:
    if person := find(db, name):
        return person
    known = ", ".join(db.scalars(sa.select(people.c.name).order_by(people.c.name)))
    advice = (
        f"The members are: {known}." if known else "Register someone with `fondly people add NAME PHOTO...`."
    )
    raise FondlyError(f"Nobody is called {name!r}. {advice}")


def ensure(db: sa.Connection, name: str) -> str:
    """The id of the member with this name, who is added if new."""
    if person := find(db, name):
        return str(person.id)
    added = uuid.uuid4().hex
    db.execute(people.insert().values(id=added, name=tidy_name(name)))
    return added


def everyone(db: sa.Connection, audience: Audience = HOUSEHOLD, only: str | None = None) -> Sequence[Row]:
    """Rows of `people`, each with the number of `pictures` that show them."""
    theirs = sa.select(sa.func.count(items.c.moment.distinct())).select_from(faces).join(items)
    pictures = theirs.where(faces.c.person == people.c.id, visible(audience)).scalar_subquery()
    wanted = people.c.id == only if only else sa.true()
    return db.execute(
        sa.select(people, pictures.label("pictures")).where(wanted).order_by(people.c.name)
    ).all()


def rename(db: sa.Connection, person: str, name: str) -> None:
    if (other := find(db, name)) and other.id != person:
        raise FondlyError(
            f"There is already someone called {other.name!r}. Merge the two, or choose another name."
        )
    _change(db, person, name=tidy_name(name))


def set_born(db: sa.Connection, person: str, born: date | None) -> None:
    _change(db, person, born=born)
    naming.mark_stale(db)


def set_hidden(db: sa.Connection, person: str, hidden: bool) -> None:
    _change(db, person, hidden=hidden)
    references.new_edition(db)  # so that the very next picture is checked against all that is known of them


def merge(db: sa.Connection, person: str, into: str) -> None:
    """Two entries were one person. If either was hidden, that person stays hidden."""
    if person == into:
        raise FondlyError("Choose two different people to merge.")
    both = db.execute(
        sa.select(people).where(people.c.id.in_((person, into))).order_by(people.c.id != into)
    ).all()
    db.execute(portraits.update().where(portraits.c.person == person).values(person=into))
    corrected = _corrected_items(db, person)
    db.execute(face_corrections.update().where(face_corrections.c.value == person).values(value=into))
    db.execute(faces.update().where(faces.c.person == person).values(person=into))
    db.execute(people.delete().where(people.c.id == person))
    for item in corrected:
        corrections.apply(db, item)
    _change(db, into, hidden=any(p.hidden for p in both), born=next((p.born for p in both if p.born), None))
    naming.mark_stale(db)


def forget(db: sa.Connection, person: str) -> None:
    """Removes the name, portraits and embeddings. The pictures stay, and stay hidden if the person was."""
    name, hidden = db.execute(sa.select(people.c.name, people.c.hidden).filter_by(id=person)).one()
    traces.leave(db, traces.of_name(name))
    _change(db, person, hidden=False)
    db.execute(face_corrections.delete().where(face_corrections.c.value == person))
    for face in db.execute(sa.select(faces.c.item, faces.c.face).where(faces.c.person == person)).all():
        corrections.note(db, face.item, face.face["box"], "forgotten", None)
        corrections.apply(db, face.item)
        if hidden:
            video = db.scalar(sa.select(items.c.video).where(items.c.id == face.item))
            set_mark(db, video or face.item, "hidden", True)
    db.execute(people.delete().where(people.c.id == person))
    naming.mark_stale(db)


def _corrected_items(db: sa.Connection, person: str) -> set[str]:
    return set(db.scalars(sa.select(face_corrections.c.item).where(face_corrections.c.value == person)))


def _change(db: sa.Connection, person: str, **values: object) -> None:
    """Names appear in reasons and hiding changes picks, so the person's days are chosen again."""
    db.execute(people.update().where(people.c.id == person).values(values))
    days.touch(
        db, db.scalars(sa.select(items.c.day).join(faces).where(faces.c.person == person).distinct()).all()
    )
