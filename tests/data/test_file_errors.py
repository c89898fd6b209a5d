"""What is wrong with a file reaches the user at each door, in the user's language."""

import os
import resource
import subprocess
from pathlib import Path

import pytest

from avm import Appraiser, chat, valuation, views
from avm.data import language_of_file
from tests import made_up
from tests.helpers import script


@pytest.fixture
def cut_csv(tmp_path):
    *whole, last = made_up.listings(12).to_csv(index=False).splitlines()
    (path := tmp_path / "cut.csv").write_text("\n".join([*whole, last[: len(last) // 2]]))
    return path


def test_batch_tells_of_a_cut_table_and_of_cut_comparables(avm, cut_csv, own_model, tmp_path):
    (other := tmp_path / "other.csv").write_bytes(cut_csv.read_bytes())
    run = avm("batch", cut_csv, "--comparables", other, "--model", own_model, "-o", tmp_path / "out.csv")
    assert all(words in run.err for words in ("11 of 12", "cut.csv seems to be cut", "other.csv seems to be"))


def test_batch_ends_in_the_users_language(avm, cut_csv, own_model, tmp_path):
    run = avm("batch", cut_csv, "--model", own_model, "-o", tmp_path / "out.csv", "--lang", "pt")
    assert "out.csv gravado" in run.err


def test_train_tells_of_a_cut_table(avm, cut_csv, tmp_path):
    assert "cut.csv seems to be cut short at row 13" in avm("train", cut_csv, "-o", tmp_path / "m").err


@pytest.mark.parametrize(
    ("options", "words"), [(["--alone"], "anúncios aproveitáveis de venda"), ([], "imóveis aproveitáveis")]
)
def test_train_refuses_in_portuguese(avm, tmp_path, options, words):
    (table := tmp_path / "few.csv").write_text(
        "cidade;bairro;área útil;preço\nSantos;Gonzaga;70;600000\n", "utf-8"
    )
    assert words in avm("train", table, "-o", tmp_path / "m", "--lang", "pt", *options).err


def test_audit_names_a_hidden_sheet(avm, workbook, tmp_path):
    rows = [["area", "price"], *([50 + n, 400_000 + 9_000 * n + 7_000 * (n % 3)] for n in range(20))]
    (sample := tmp_path / "a.xlsx").write_bytes(workbook({"New": rows, "Old": rows}, hidden=["Old"]))
    assert "were not read: “Old”" in avm("audit", sample, "-x", "area").err


def test_a_refused_pipe_is_not_read_again(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    assert language_of_file(pipe) == "en"


def test_an_upload_is_said_to_be_cut(cut_csv, own_model):
    appraiser, data = Appraiser(own_model), cut_csv.read_bytes()
    valued = valuation.value_upload(appraiser, data, "a.csv", "pt")
    answer = chat.comparables_answer(appraiser, data, "a.csv", chat.Conversation(), "pt")
    for card in (views.summary_card(valued.summary), answer.card):
        assert "a.csv parece cortado na linha 13" in card.text()


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        (None, ["--lang", "pt"], "não existe"),
        (b"PK\x03\x04 cut", ["--lang=pt"], "danificado"),
        (b'[{"cidade": "Santos", "bairro": "Gonz', [], "cortado na linha 1"),
        (b"cidade;bairro;quartos\n", [], "não tem linhas"),
        (b"cidade;bairro;quartos\n", ["--lang", "en"], "has no rows"),
    ],
)
def test_a_file_is_refused_in_the_users_language(avm, own_model, tmp_path, content, options, words):
    if content:
        (tmp_path / "in").write_bytes(content)
    assert (
        words in avm("batch", tmp_path / "in", "--model", own_model, "-o", tmp_path / "o", *options).refusal
    )


@pytest.mark.parametrize(
    ("output", "words"),
    [
        (".", "é uma pasta"),
        ("no/o.csv", "não existe"),
        ("cut.csv/o.csv", "não existe"),
        ("o" * 300, "Confira o caminho"),
    ],
)
def test_an_output_that_cannot_be_written_is_refused(avm, cut_csv, tmp_path, output, words):
    assert words in avm("batch", cut_csv, "-o", tmp_path / output, "--lang", "pt").refusal


def test_a_read_only_output_is_kept(avm, cut_csv, tmp_path, monkeypatch):
    (output := tmp_path / "out.csv").write_text("earlier")
    output.chmod(0o444)
    if os.access(output, os.W_OK):  # root may write anywhere, so it is told what others would be
        monkeypatch.setattr(os, "access", lambda path, mode: bool(Path(path).stat().st_mode >> 6 & mode))
    assert "permission" in avm("batch", cut_csv, "-o", output).refusal and output.read_text() == "earlier"


@pytest.mark.parametrize("most_bytes", [2_000, 40_000])
def test_a_full_disk_under_a_workbook_is_one_message(own_csv, own_model, tmp_path, most_bytes):
    (output := tmp_path / "out.xlsx").write_text("earlier")
    run = subprocess.run(
        [script("avm"), "batch", own_csv, "-o", output, "--model", own_model],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes)),
    )
    assert run.returncode == 2 and len(run.stderr.strip().splitlines()) == 1, run.stderr
    assert "no space" in run.stderr
    assert output.read_text() == "earlier" and list(tmp_path.iterdir()) == [output]
