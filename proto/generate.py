"""Writes the contracts that follow from the event models and `serving.proto`: `python -m proto.generate`."""

import inspect
import json
import sys
from pathlib import Path
from typing import Any

import yaml
from grpc_tools import protoc

from fondly.bus.relay import CONTENT_TYPE
from fondly.bus.subjects import BY_SUBJECT, EVENTS_STREAM, WORK_STREAM
from fondly.events.public import ALL_NEWS, SUBJECT_PREFIX, CloudEvent, News

HERE = Path(__file__).parent
DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def public_schema(news: type[News]) -> dict[str, Any]:
    """With no references inside, which not every AsyncAPI tool follows."""
    schema: dict[str, Any] = CloudEvent[news].model_json_schema(mode="serialization")  # type: ignore[valid-type]
    fields = schema["properties"]
    fields["data"] = schema.pop("$defs")[news.__name__]
    fields["type"]["const"] = f"fondly.{news.name}.v1"
    return schema | {"title": news.name, "required": list(fields)}


def asyncapi() -> dict[str, Any]:
    channels, operations = {}, {}
    for news in ALL_NEWS:
        name = news.__name__
        message = {"name": news.name, "summary": inspect.getdoc(news), "payload": public_schema(news)}
        channels[name] = {"address": SUBJECT_PREFIX + news.name, "messages": {name: message}}
        operations[f"send{name}"] = {"action": "send", "channel": {"$ref": f"#/channels/{name}"}}
    about = (
        f"CloudEvents 1.0 in structured JSON, kept in the stream {EVENTS_STREAM}. A repeat has the same id. "
        f"The stream {WORK_STREAM} is private."
    )
    server = {"host": "localhost:4222", "protocol": "nats", "security": [{"type": "userPassword"}]}
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Fondly's public events", "version": "1", "description": about},
        "defaultContentType": CONTENT_TYPE,
        "servers": {"bus": server},
        "channels": channels,
        "operations": operations,
    }


def write(root: Path) -> None:
    """`root` stands for the repository."""
    schemas = {f"events/{news.name}": public_schema(news) for news in ALL_NEWS}
    schemas |= {f"work/{kind.__name__}": kind.model_json_schema() for kind in BY_SUBJECT.values()}
    for name, schema in schemas.items():
        file = root / "proto" / f"{name}.json"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(DIALECT | schema, indent=2) + "\n")
    (root / "proto/asyncapi.yaml").write_text(yaml.safe_dump(asyncapi(), sort_keys=False, width=110))

    adapters = root / "services/fondly/adapters"
    adapters.mkdir(parents=True, exist_ok=True)
    if protoc.main(
        ["protoc", f"-I{HERE}", f"--python_out={adapters}", f"--pyi_out={adapters}", "serving.proto"]
    ):
        sys.exit("protoc refused serving.proto.")


if __name__ == "__main__":
    write(HERE.parent)
