import pytest
from django.core.management import CommandError, call_command


def test_a_folder_without_labels_is_refused(tmp_path):
    with pytest.raises(CommandError, match="has no folder labelled/"):
        call_command("train", tmp_path)


def test_no_epochs_is_refused(tmp_path):
    (tmp_path / "labelled").mkdir()
    with pytest.raises(CommandError, match="--epochs must be at least 1"):
        call_command("train", tmp_path / "labelled", "--epochs", "0")


def test_a_missing_set_is_named(tmp_path):
    pytest.importorskip("torch", reason="needs the train extra")
    (tmp_path / "labelled").mkdir()
    with pytest.raises(CommandError, match=r"train\.jsonl"):
        call_command("train", tmp_path, "--work", tmp_path / "work", "--output", tmp_path / "model")
