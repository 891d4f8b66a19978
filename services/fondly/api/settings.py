"""The api service's own `FONDLY_*` variables."""

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

DEFAULT_PORT = 8420


class WebSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="FONDLY_", env_ignore_empty=True, frozen=True)

    public_url: str | None = Field(
        default=None,
        description="Where the family opens the app, such as `https://diary.example.org`. Links are made "
        "from it. Default: the address that the request came to.",
    )
    trusted_proxies: str = Field(
        default="127.0.0.1,::1",
        description="The addresses or networks, with commas between, whose `X-Forwarded-For` and "
        "`X-Forwarded-Proto` headers count.",
    )
    watch_seconds: float = Field(
        default=60, gt=0, description="The least time between two looks at the watched folders."
    )

    def link(self, path: str, otherwise: str = f"http://localhost:{DEFAULT_PORT}") -> str:
        return (self.public_url or otherwise).rstrip("/") + path
