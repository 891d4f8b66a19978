"""Running the ONNX model that a manifest describes on aligned faces."""

import hashlib
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from fondly.errors import FondlyError
from fondly.keys import short_hash
from fondly.vision import hub
from fondly.vision.manifest import Input, Manifest
from fondly.vision.runtime import open_session
from fondly.vision.scaling import grey_of

TYPES = {"tensor(uint8)": np.uint8, "tensor(float16)": np.float16, "tensor(double)": np.float64}
RETRY_AFTER = 30  # seconds; nothing works without a model that was asked for, so a failure is soon retried


class SwappedModel:
    def __init__(self, manifest: Manifest, source: Path, models: Path) -> None:
        """Tries the model once, so that a wrong manifest is reported now and not for every picture."""
        path = _file(manifest, source, models)
        try:
            with path.open("rb") as file:
                self.digest = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise FondlyError(f"{path}, named in {source}, can't be read: {error.strerror}.") from None
        if manifest.sha256 not in (None, self.digest):
            raise FondlyError(f"The checksum of {path} is not the one in {source}.")
        self._manifest = manifest
        self._session = open_session(path, str(path))
        try:
            self.width = self.run(np.full((1, 8, 8, 3), 128, np.uint8)).shape[1]
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise FondlyError(f"{path} does not take the input that {source} describes: {error}") from None

    def run(self, faces: NDArray[np.uint8]) -> NDArray[np.float32]:
        """One face at a time, since many published models have a fixed batch of one."""
        source = self._session.get_inputs()[0]
        output = self._manifest.output or self._session.get_outputs()[0].name
        tensors = (prepared(face, self._manifest.input).astype(TYPES.get(source.type, "f")) for face in faces)
        return np.array([self._session.run([output], {source.name: t})[0].ravel() for t in tensors], "f")


def prepared(face: NDArray[np.uint8], spec: Input) -> NDArray[np.float32]:
    method = cv2.INTER_AREA if spec.size < len(face) else cv2.INTER_CUBIC
    face = np.asarray(cv2.resize(face, (spec.size, spec.size), interpolation=method), np.uint8)
    face = {"rgb": face, "bgr": face[..., ::-1], "grey": grey_of(face)[..., None]}[spec.colour]
    tensor = (face[None] - np.array(spec.mean, np.float32)) / np.array(spec.std, np.float32)
    return np.asarray(tensor.transpose(0, 3, 1, 2) if spec.layout == "nchw" else tensor, np.float32)


def _file(manifest: Manifest, source: Path, models: Path) -> Path:
    if manifest.repository is None:
        return source.parent / manifest.file
    origin = short_hash(f"{manifest.repository} {manifest.revision} {manifest.file} {manifest.sha256}")
    return hub.fetch(
        manifest.repository,
        manifest.file,
        models / "hub" / f"{origin}.onnx",
        sha256=manifest.sha256,
        revision=manifest.revision,
        retry_after=RETRY_AFTER,
    )
