from deploy.programs import ROOT
from proto import generate


def test_the_committed_contracts_are_what_the_models_give(tmp_path):
    generate.write(tmp_path)
    made = {path.relative_to(tmp_path) for path in tmp_path.rglob("*") if path.is_file()}
    stale = [path for path in made if (tmp_path / path).read_text() != (ROOT / path).read_text()]
    assert not stale, "Run `make contracts`."
    assert {path.relative_to(ROOT) for path in ROOT.glob("proto/*/*.json")} <= made
