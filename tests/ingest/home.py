"""A library and a folder, with the real intake and ingest stage run in this process."""

import io
import os
import uuid
import zipfile
from collections import Counter
from datetime import datetime

import sqlalchemy as sa

from fondly.catalogue import ledger
from fondly.catalogue.computed import items, locations
from fondly.errors import BadFile
from fondly.events.work import WorkFailed
from fondly.ingest.stage import ingest
from fondly.intake import watching
from fondly.intake.folders import add_paths
from fondly.intake.uploads import add_upload
from fondly.selection.stage import record
from fondly.settings import Settings
from fondly.wiring import Ports

FILE_TIME = datetime(2022, 2, 2, 22, 22, 22)  # in New York
FILE_SECONDS = 1643858542


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, FILE_TIME.timetuple()[:6]), content, method)
    return file.getvalue()


class Home:
    def __init__(self, root, **settings):
        self.folder = root / "pictures"
        self.folder.mkdir(exist_ok=True)
        self.ports = Ports(Settings(**{"library": root / "library", "settle_seconds": 0} | settings))
        self.catalogue, self.store = self.ports.catalogue, self.ports.store
        self.catalogue.migrate()
        self.where = {"catalogue": self.catalogue, "store": self.store, "settings": self.ports.settings}

    def put(self, files, modified=FILE_SECONDS):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            os.utime(path, (modified, modified))

    def scan(self, *paths, **options):
        """Returns the outcomes of the batch, with the tally's counts."""
        batch = uuid.uuid4().hex
        tally = add_paths(paths or [self.folder], **self.where, batch=batch, **options)
        self.ingest()
        counts = Counter(row.outcome for row in self.rows(locations) if row.batch == batch)
        return dict(counts + Counter(skipped=tally.skipped, unchanged=tally.unchanged, missing=tally.missing))

    def upload(self, name, content, **options):
        options = {"batch": uuid.uuid4().hex, "modified": FILE_SECONDS} | options
        added = add_upload(name, io.BytesIO(content), **self.where, **options)
        self.ingest()
        return added

    def poll(self):
        watching.poll(**self.where)
        self.ingest()

    def bring(self, files, route="folder"):
        if route.startswith("upload"):
            for name in sorted(files, reverse=route != "upload"):
                self.upload(name, files[name])
        elif route == "watched":
            self.put(files)
            with self.catalogue.write() as db:
                watching.watch(db, self.folder)
            self.poll()
        else:
            self.put({"takeout-001.zip": zipped(files)} if route == "zip" else files)
            self.scan()
        return self.items()

    def ingest(self):
        with self.catalogue.write() as db:
            events = ledger.take(db, "file", 10**6)
        for event in events:
            try:
                ingest(event, **self.where)
            except BadFile as error:
                record(
                    WorkFailed(job=event.job, stage="ingest", code=error.code, reason=error.reason),
                    **self.where,
                )

    def pretend_analysed(self):
        with self.catalogue.write() as db:
            ledger.forgive(db, db.scalars(items.update().values(status="done").returning(items.c.id)).all())

    def rows(self, table):
        with self.catalogue.read() as db:
            return db.execute(sa.select(table)).all()

    def items(self):
        return {row.path.rpartition("/")[2]: row for row in self.rows(items)}

    def failures(self):
        return {row.path.rpartition("/")[2]: row for row in self.rows(locations) if row.outcome == "failed"}

    def moments(self):
        groups = {}
        for name, row in sorted(self.items().items()):
            groups.setdefault(row.moment, []).append(name)
        return sorted(groups.values())
