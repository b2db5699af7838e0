import socket

import onnxruntime
import pytest

from referee.errors import RefereeError
from referee.hearing import models
from referee.hearing.engines import open_recogniser
from tests.hub import put_model


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_MODELS", str(tmp_path / "store"))
    monkeypatch.setattr(models, "_CHECKOUT_MODELS", tmp_path / "none")
    return tmp_path / "store"


def test_whisper_is_fetched_and_converted_after_a_conversion_was_killed(store, referee):
    half_made = store / ".whisper-tiny" / "ready"
    half_made.mkdir(parents=True)
    (half_made / "model.bin").write_bytes(b"half")
    done = referee("demo", "--model", "whisper-tiny", "--json")
    assert done.returncode == 0, done.stderr
    assert '"ruling": "heard"' in done.stdout
    assert list(models.installed()) == ["whisper-tiny"]


def test_hearing_again_does_not_fetch_a_model_that_was_declined(store):
    put_model(store / models.STARTER, "whisper")
    models.decline()
    assert models.largest() == models.STARTER


def test_the_best_model_listens_once_it_is_installed(store):
    for model, engine in (models.STARTER, "whisper"), (models.BEST, "parakeet"):
        put_model(store / model, engine)
        assert models.choose() == store / model
    assert models.choose("whisper") == store / models.STARTER
    with pytest.raises(RefereeError, match="is a Parakeet model, and --engine vosk cannot"):
        models.choose("vosk", models.BEST)


def test_a_users_folder_is_added_listed_and_removed(tmp_path, referee):
    put_model(mine := tmp_path / "my model", "vosk")
    assert referee("models", "add", mine).returncode == 0
    assert "my model" in referee("models").stdout
    assert referee("models", "remove", "my model").returncode == 0
    assert "my model" not in referee("models", "list").stdout
    assert (mine / "am" / "final.mdl").exists()


def test_no_network_at_the_first_run_gets_one_message(referee, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        done = referee("demo")
    assert done.returncode == 2
    assert "first run needs the network" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ([], "holds no model"),
        (["model.bin", "tokenizer.json"], "needs model.bin, config.json"),
        (["model.bin", "config.json", "tokenizer.json"], "is damaged"),
        (["model.onnx", "model.onnx.data", "tokenizer.json"], "is damaged"),
    ],
)
def test_a_folder_that_is_no_model_is_refused(tmp_path, referee, files, cause):
    for name in files:
        (tmp_path / name).write_text("nonsense")
    done = referee("demo", "--model", tmp_path)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_only_an_installed_model_can_be_removed(store):
    store.mkdir()
    with pytest.raises(RefereeError, match="not installed"):
        models.remove("..")


def test_a_publishers_folder_without_its_config_is_refused(tmp_path):
    (tmp_path / "model.safetensors").touch()
    with pytest.raises(RefereeError, match=r"is not a whole .* config\.json"):
        models.add(tmp_path)


def test_telemetry_is_switched_off_before_any_model_is_opened(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(onnxruntime, "disable_telemetry_events", lambda: calls.append("off"))
    put_model(tmp_path, "parakeet")
    with pytest.raises(RefereeError, match="is damaged"):
        open_recogniser(tmp_path)
    assert calls == ["off"]
