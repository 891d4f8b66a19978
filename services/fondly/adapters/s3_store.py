"""The media store in MinIO or any S3."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO
from urllib.parse import unquote, urlsplit

import urllib3
from minio import Minio
from minio.deleteobjects import DeleteObject
from minio.error import MinioException, S3Error
from minio.helpers import check_bucket_name

from fondly.adapters.s3_reader import RangeReader
from fondly.errors import FondlyError, MissingObject, Outage
from fondly.ports.store import Store

PART_BYTES = 16 << 20  # held in memory; S3 takes 10,000 parts, so an object may reach 160 GB
TIMEOUT = urllib3.Timeout(connect=3, read=30)  # seconds: below any stage's deadline, so no file is blamed
RETRIES = urllib3.Retry(total=1)  # for a kept connection that has died; longer waits are the runner's
URL_FORM = "FONDLY_S3_URL must look like http://KEY:SECRET@host:9000/bucket, with KEY and SECRET URL-encoded."


class S3Store(Store):
    """Trouble with the server is an `Outage`, which never fails a file and never shows the URL."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not (parts.username and parts.password):
                raise ValueError
            self._bucket = parts.path.strip("/")
            check_bucket_name(self._bucket, strict=True)
            self._client = Minio(
                parts.netloc.rpartition("@")[2],
                unquote(parts.username),
                unquote(parts.password),
                secure=parts.scheme == "https",
                http_client=urllib3.PoolManager(timeout=TIMEOUT, retries=RETRIES, maxsize=16),
            )
        except ValueError:
            raise FondlyError(URL_FORM) from None

    def create_bucket(self) -> None:
        with _translated():
            try:
                if not self._client.bucket_exists(self._bucket):
                    self._client.make_bucket(self._bucket)
            except S3Error as error:
                if error.code != "BucketAlreadyOwnedByYou":  # by a migration running beside this one
                    raise

    def write(self, key: str, source: BinaryIO) -> None:
        with _translated():
            self._client.put_object(
                self._bucket, key, source, -1, part_size=PART_BYTES, num_parallel_uploads=1
            )

    def open_object(self, key: str) -> BinaryIO:
        return io.BufferedReader(RangeReader(partial(self._block, key)))

    def exists(self, key: str) -> bool:
        try:
            with _translated(key):
                self._client.stat_object(self._bucket, key)
        except MissingObject:
            return False
        return True

    def list(self, prefix: str) -> Iterator[str]:
        with _translated():
            for entry in self._client.list_objects(self._bucket, prefix, recursive=True):
                yield str(entry.object_name)

    def delete(self, prefix: str) -> None:
        with _translated():
            for refusal in self._client.remove_objects(self._bucket, map(DeleteObject, self.list(prefix))):
                raise _refused(refusal.code)

    def remove(self, key: str) -> None:
        with _translated():
            self._client.remove_object(self._bucket, key)

    def _block(self, key: str, offset: int, length: int) -> tuple[bytes, int]:
        with _translated(key):
            try:
                response = self._client.get_object(self._bucket, key, offset, length)
            except S3Error as error:
                if error.code == "InvalidRange":  # an empty object has no range
                    return b"", 0
                raise
            block = response.read()
            response.release_conn()
            return block, int(response.headers.get("Content-Range", "").rpartition("/")[2] or len(block))


@contextmanager
def _translated(key: str = "") -> Iterator[None]:
    try:
        yield
    except S3Error as error:
        raise (MissingObject(key) if error.code == "NoSuchKey" else _refused(error.code)) from None
    except (MinioException, urllib3.exceptions.HTTPError):
        raise Outage("The media store doesn't answer. Check FONDLY_S3_URL and its server.") from None


def _refused(code: str | None) -> Outage:
    if code == "NoSuchBucket":
        return Outage("The bucket in FONDLY_S3_URL doesn't exist. Run `fondly migrate`.")
    return Outage(f"The media store refused the request ({code}). Check FONDLY_S3_URL and its server.")
