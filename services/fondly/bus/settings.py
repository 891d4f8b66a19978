"""The `FONDLY_*` variables that only the services read."""

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class BusSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="FONDLY_", env_ignore_empty=True, frozen=True)

    window: int = Field(
        default=64,
        ge=1,
        le=10_000,
        description="How many files, and how many photos, the selection service keeps on the bus at once. "
        "Keep it above the lag at which an autoscaler reaches its most replicas.",
    )
    video_window: int = Field(default=8, ge=1, le=10_000, description="The same for videos.")
    ack_seconds: float = Field(
        default=15.0,
        ge=1,
        description="How long a service may be silent before its message goes to another replica.",
    )
    stop_seconds: float = Field(
        default=20.0,
        ge=0,
        description="How long a service that is told to stop goes on with its files before handing them back.",
    )
