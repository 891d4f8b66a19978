"""Fondly as it is installed outside the checkout, on a machine that can't reach the model hub."""

import subprocess

import pytest

from benchmarks.shared_data import REPOSITORY
from fondly.sample import make_sample
from tests.cli.running import Fondly

UV = REPOSITORY / ".tools" / "uv" / "bin" / "uv"


def wheel(tmp_path):
    subprocess.run([UV, "build", "--quiet", "--wheel", "--out-dir", tmp_path, REPOSITORY], check=True)
    return next(tmp_path.glob("*.whl"))


def git(_):
    return f"git+{REPOSITORY.as_uri()}"


@pytest.mark.full
@pytest.mark.parametrize("source", [wheel, git])
def test_it_runs_the_main_job_with_its_models(source, tmp_path):
    python = tmp_path / "env" / "bin" / "python"
    subprocess.run([UV, "venv", "--quiet", "--python", UV.with_name("python"), tmp_path / "env"], check=True)
    subprocess.run(
        [UV, "pip", "install", "--quiet", "--python", python, source(tmp_path)], cwd=tmp_path, check=True
    )
    offline = {
        "FONDLY_MODELS": str(tmp_path / "models"),
        "HF_HUB_OFFLINE": "1",
        "HF_HOME": str(tmp_path / "hub"),
    }
    fondly = Fondly(tmp_path / "library", [python.with_name("fondly")], **offline)
    make_sample(tmp_path / "pictures")
    assert "yuface" in fondly.run("import", "pictures").stderr
    media = fondly.json("media")
    assert {record["status"] for record in media} == {"done"}
    assert any(record["faces"] for record in media if record["kind"] == "still")
    fondly.run("export", "--out", "diary")
    assert "smil" in (tmp_path / "diary" / "index.html").read_text()
