from datetime import date

import pytest
import sqlalchemy as sa

from fondly.catalogue import failures, media
from fondly.catalogue.computed import faces, items
from fondly.catalogue.entered import portraits
from fondly.errors import FondlyError
from fondly.people import corrections, groups, members, references
from tests import household


def seen(home, item):
    return home.ask(media.read, items.c.id == item)[0].faces


def names(home, item):
    return [face.name for face in seen(home, item)]


def reprocess(home, *photos):
    home.edit(failures.reprocess, everything=True)
    for photo in photos:
        home.analyse(photo)
    home.settle()


def test_a_member_is_named_in_old_and_new_pictures(home):
    old = home.photo("2024-05-17 10:00", {"stranger": "neutral", "Ada": "happiness"})
    home.register("Ada")
    assert names(home, old) == [None, "Ada"]
    assert names(home, home.photo("2024-05-18 10:00", {"Ada": "neutral"})) == ["Ada"]
    assert [(person.name, person.pictures) for person in home.ask(members.everyone)] == [("Ada", 2)]


def test_nobody_is_named_before_their_birth(home):
    before, after = (home.photo(f"{year}-05-17", {"Ada": "neutral"}) for year in (1990, 2024))
    home.edit(members.set_born, home.register("Ada"), date(2020, 1, 1))
    home.settle()
    assert (names(home, before), names(home, after)) == ([None], ["Ada"])


def test_corrections_survive_reprocessing(home):
    ada = home.register("Ada")
    photo = home.photo("2024-05-17 10:00", {"Ada": "sadness", "other": "neutral"})
    home.correct(photo, 0, "is_not", ada)
    home.correct(photo, 0, "expression", "happiness")
    assert names(home, photo) == [None, None]
    reprocess(home, photo)
    assert [(face.name, face.emotion) for face in seen(home, photo)] == [
        (None, "happiness"),
        (None, "neutral"),
    ]


def test_a_confirmed_face_becomes_a_reference_and_one_person_has_one_face_a_picture(home):
    ada = home.register("Ada")
    both = home.photo("2024-05-17 10:00", {"Ada": "neutral", "Ada, older": "neutral"})
    later = home.photo("2024-06-17 10:00", {"Ada, older": "neutral"})
    assert names(home, later) == [None]
    home.correct(both, 1, "is", ada)
    home.settle()
    assert (names(home, both), names(home, later)) == ([None, "Ada"], ["Ada"])


def test_a_recurring_face_is_named_in_one_step(home):
    photos = [home.photo(f"2024-05-{day} 10:00", {"Ada": "neutral", day: "neutral"}) for day in range(11, 16)]
    (group,) = home.ask(groups.unnamed_groups, home.settings)
    groups.name_group(home.catalogue, home.settings, group.id, "Ada")
    assert [names(home, photo) for photo in photos] == [["Ada", None]] * 5
    assert home.ask(groups.unnamed_groups, home.settings) == []


def test_merging_keeps_both_sets_of_pictures(home):
    young, old = (
        home.photo("2004-05-17", {"Ada": "neutral"}),
        home.photo("2024-05-17", {"Ada, older": "neutral"}),
    )
    home.edit(members.merge, home.register("Ada, older"), home.register("Ada"))
    home.settle()
    assert names(home, young) == names(home, old) == ["Ada"]


def test_forgetting_removes_embeddings_for_good(home):
    photo = home.photo("2024-05-17 10:00", {"Ada": "happiness"})
    home.edit(members.forget, home.register("Ada"))
    assert "Ada" not in str([page.as_json() for page in home.pages()])
    reprocess(home, photo)
    assert home.ask(lambda db: db.scalars(sa.select(faces.c.embedding)).all()) == [None]
    assert home.ask(lambda db: db.execute(portraits.select()).all()) == []


def test_forgetting_a_hidden_person_does_not_bring_their_pictures_back(home):
    home.photo("2024-05-17 10:00", {"Ada": "happiness"})
    ada = home.register("Ada")
    home.edit(members.set_hidden, ada, True)
    home.edit(members.forget, ada)
    assert home.ask(media.read) == []


def test_a_name_is_the_same_in_any_case_or_unicode_form(home):
    assert home.edit(members.ensure, "Zoe\u0308 ") == home.edit(members.ensure, "ZOË")
    for bad in ("", " ", "a\0b", "x" * 101):
        with pytest.raises(FondlyError, match="A name needs"):
            home.edit(members.ensure, bad)


def tagged(home, taken, name):
    """A photo in which another program has named someone."""
    item = home.add(taken)
    person = home.edit(members.ensure, name)
    home.edit(corrections.note, item, household.face().box, "is", person)
    home.record(home.result(item, {name: "neutral"}))
    return person


def test_importing_tagged_photos_does_not_read_all_references_for_each(home, monkeypatch):
    home.register("Ada")
    reads, read = [], references.read
    monkeypatch.setattr(references, "read", lambda *arguments: reads.append(1) or read(*arguments))
    untagged = []
    for day in range(1, 6):
        tagged(home, f"2024-05-0{day}", "Ben")
        untagged.append(home.photo(f"2024-06-0{day}", {"Ben": "neutral"}))
    assert len(reads) <= 1
    home.settle()
    assert [names(home, photo) for photo in untagged] == [["Ben"]] * 5


def test_someone_known_from_tags_alone_is_hidden_in_the_very_next_picture(home):
    home.register("Ada")
    home.photo("2024-05-01", {"Ada": "neutral"})
    home.edit(members.set_hidden, tagged(home, "2024-05-02", "Ben"), True)
    assert home.photo("2024-05-03", {"Ben": "neutral"}) not in home.picks()
