"""Prints docs/settings.md from the settings classes."""

import importlib
import pkgutil

from pydantic_settings import BaseSettings

import fondly

INTRODUCTION = """# Settings

Every setting is an environment variable. This page is written by `make docs`.

| Variable | Default | Meaning |
|---|---|---|"""


def page() -> str:
    for module in pkgutil.walk_packages(fondly.__path__, "fondly."):
        if module.name.endswith(".settings"):
            importlib.import_module(module.name)
    kinds = [kind for kind in BaseSettings.__subclasses__() if kind.__module__.startswith("fondly.")]
    lines = [INTRODUCTION]
    for kind in sorted(kinds, key=lambda kind: (kind.__module__.count("."), kind.__module__)):
        for name, field in kind.model_fields.items():
            default = "" if field.default_factory or field.default is None else f"`{field.default}`"
            lines.append(f"| `FONDLY_{name.upper()}` | {default} | {field.description} |")
    return "\n".join(lines)


if __name__ == "__main__":
    print(page())
