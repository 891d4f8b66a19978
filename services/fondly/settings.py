"""The `FONDLY_*` variables."""

import os
from pathlib import Path
from typing import Annotated, Literal, TypeVar
from zoneinfo import ZoneInfo

import platformdirs
import tzlocal
from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from fondly.errors import FondlyError

Kind = TypeVar("Kind", bound=BaseSettings)
Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="FONDLY_", env_ignore_empty=True, frozen=True)

    library: Folder = Field(
        default_factory=lambda: platformdirs.user_data_path("fondly"),
        description="The library's folder. Default: the platform's data folder.",
    )
    timezone: ZoneInfo = Field(
        default_factory=tzlocal.get_localzone,
        description="The household's zone, such as `Europe/Paris`. Default: the machine's.",
    )
    models: Folder = Field(
        default_factory=lambda: platformdirs.user_cache_path("fondly") / "models",
        description="A folder of model files. Default: a per-user cache, shared by libraries.",
    )
    workers: int = Field(
        default_factory=usable_cores,
        ge=1,
        description="Worker processes, here or in each replica of a service. Default: one for each core.",
    )
    settle_seconds: float = Field(
        default=2.0, ge=0, description="How long a day must be quiet before its picks are chosen."
    )
    face_backend: Literal["onnx", "face_recognition"] = Field(
        default="onnx", description="What finds and embeds faces. `face_recognition` needs that extra."
    )
    emotion_model: Folder | None = Field(
        default=None, description="The manifest of an ONNX emotion model. Unset: the one that Fondly ships."
    )
    embedding_model: Folder | None = Field(
        default=None,
        description="The manifest of an ONNX face-embedding model. Unset: face_recognition's network.",
    )

    nats_url: SecretStr | None = Field(default=None, description="The bus. Unset: stages run in-process.")
    s3_url: SecretStr | None = Field(
        default=None,
        description="The media store, as `http://KEY:SECRET@host:9000/bucket`. Unset: the library's folder.",
    )
    database_url: SecretStr | None = Field(
        default=None,
        description="The catalogue, as `postgresql://user:password@host/name`. Unset: SQLite in the library.",
    )
    tf_serving: str | None = Field(
        default=None, description="TF Serving's gRPC address, as `host:8500`. Unset: ONNX Runtime."
    )


def load_settings() -> Settings:
    return load(Settings)


def load(kind: type[Kind]) -> Kind:
    try:
        return kind()
    except ValidationError as error:
        faults = (f"FONDLY_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise FondlyError("\n".join(faults)) from None
