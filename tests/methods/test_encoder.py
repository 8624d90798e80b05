"""On the real base model, which the first run downloads."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import snapshot_download
from transformers import BertConfig, BertModel

from ppstream import InputError, Store
from ppstream.methods.encoder.adapter import ADAPTER, BASE_MODEL
from ppstream.methods.encoder.method import SURE_ENOUGH
from scripts.corpora import GERMAN
from scripts.teacher.tune import adapter_path

HELD_OUT = Path(__file__).with_name("held-out-sentences.txt")
TEXT = "Sie warten auf Hilfe. Sie sieht den Mann mit dem Fernglas."


def run(code, **variables):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


@pytest.fixture(scope="module")
def folder():
    return snapshot_download(BASE_MODEL, allow_patterns=["*.json", "*.txt", "*.safetensors"])


def test_it_keeps_its_accuracy():
    assert Store().evaluate(HELD_OUT, method="encoder").accuracy >= 0.92


def test_it_is_asked_only_where_combined_is_unsure_and_says_so():
    pairs = list(zip(Store().annotate(TEXT), Store().annotate(TEXT, method="encoder"), strict=True))
    (sure, same), (unsure, asked) = pairs
    assert unsure.confidence < SURE_ENOUGH <= sure.confidence
    assert same.as_dict() == sure.as_dict()
    assert asked.decision.level == "encoder"
    assert asked.confidence != unsure.confidence
    assert asked.decision.evidence == unsure.decision.evidence


def test_combined_answers_what_the_encoder_cannot_read():
    words = ("sieht", "Mann", "mit", "Fernglas")
    assert Store().query(*words, method="encoder").as_dict() == Store().query(*words).as_dict()
    long = "Sie sieht den Mann mit dem Fernglas" + ", dem Quaxzwirbel" * 150 + "."
    assert Store().annotate(long, method="encoder")[0].decision.level != "encoder"


def test_the_base_model_can_come_from_a_folder(folder, tmp_path):
    code = f"import ppstream; pps = ppstream.Store().annotate({TEXT!r}, method='encoder')"
    code += "; print(pps[1].confidence)"
    done = run(code, PPSTREAM_ENCODER=folder, HF_HOME=str(tmp_path), HF_HUB_OFFLINE="1")
    wanted = Store().annotate(TEXT, method="encoder")[1].confidence
    assert (json.loads(done.stdout), done.stderr) == (pytest.approx(wanted, abs=0.001), "")


def test_another_model_is_refused(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("PPSTREAM_ENCODER", str(tmp_path))
    with pytest.raises(InputError, match="no model in"):
        Store().check("encoder")
    config = BertConfig(hidden_size=12, intermediate_size=12, vocab_size=31102)
    BertModel(config).save_pretrained(tmp_path)
    (tmp_path / "vocab.txt").write_bytes(Path(folder, "vocab.txt").read_bytes())
    with pytest.raises(InputError, match="not the model that the adapter was tuned on"):
        Store().check("encoder")


def test_without_the_hub_the_message_names_the_way_out(tmp_path):
    code = "from ppstream.cli.main import main; import sys; sys.argv[1:] = "
    code += "'query a Haus in Bonn --method encoder'.split(); main()"
    done = run(code, HF_HOME=str(tmp_path), HF_HUB_OFFLINE="1")
    assert done.returncode == 1
    assert "PPSTREAM_ENCODER" in done.stderr
    assert "Traceback" not in done.stderr


def test_without_the_extra_the_message_names_the_install_command():
    hide = "import sys; sys.modules['torch'] = None; import ppstream; "
    assert "pip install '.[encoder]'" in run(hide + "ppstream.Store().check('encoder')").stderr


def test_the_default_method_loads_no_neural_runtime():
    code = f"import sys, ppstream; ppstream.Store().annotate({TEXT!r}); print(*sys.modules)"
    loaded = run(code).stdout.split()
    assert "ppstream.methods.combined.network" in loaded
    assert not {"torch", "transformers", "huggingface_hub"} & set(loaded)


def test_the_scripts_tune_the_model_that_is_loaded():
    assert (GERMAN.encoder, adapter_path(GERMAN)) == (BASE_MODEL, ADAPTER)


def test_the_adapter_keeps_its_limit():
    assert ADAPTER.stat().st_size <= 10_000_000
