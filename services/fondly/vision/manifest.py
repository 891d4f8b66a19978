"""The small TOML file that says where another ONNX model is and how to feed it."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, ValidationError, model_validator

from fondly.errors import FondlyError
from fondly.expressions import EMOTIONS


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Input(Strict):
    """The model is given (pixel - mean) / std, with pixels from 0 to 255."""

    size: int = Field(ge=8, le=1024)
    colour: Literal["rgb", "bgr", "grey"] = "rgb"
    layout: Literal["nchw", "nhwc"] = "nchw"
    mean: float | tuple[float, float, float] = 0.0
    std: PositiveFloat | tuple[PositiveFloat, PositiveFloat, PositiveFloat] = 1.0


class Manifest(Strict):
    name: Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w.-]{0,39}$")]
    file: str  # beside the manifest, or inside `repository`
    repository: Annotated[str, Field(pattern=r"^\w[\w.-]*/\w[\w.-]*$")] | None = None
    revision: str = "main"
    sha256: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")] | None = None
    output: str | None = None  # the tensor to read; by default the first
    input: Input

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
        except OSError as error:
            faults = str(error.strerror)
        except ValidationError as error:
            faults = "; ".join(
                f"{'.'.join(map(str, f['loc'])) or 'labels'}: {f['msg']}" for f in error.errors()
            )
        except ValueError as error:
            faults = f"it is not TOML in UTF-8: {error}"
        raise FondlyError(f"The model manifest {path} can't be used: {faults}.")


class EmotionManifest(Manifest):
    labels: tuple[str, ...]  # of the model's outputs, in order
    scores: Literal["logits", "probabilities"] = "logits"
    ignore: tuple[str, ...] = ()  # labels that Fondly has no use for, such as contempt

    @model_validator(mode="after")
    def _labels_are_known(self) -> Self:
        used = set(self.labels) - set(self.ignore)
        if not used or not used <= set(EMOTIONS):
            raise ValueError(f"each must be one of {', '.join(EMOTIONS)}, or be listed under `ignore`")
        return self


class EmbeddingManifest(Manifest):
    framing: Literal["arcface", "dlib"] = "arcface"
    threshold: PositiveFloat  # the distance between unit embeddings up to which two faces are one person's
