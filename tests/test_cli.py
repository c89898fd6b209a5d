import csv
import os
import resource
import subprocess

import pandas as pd
import pytest

import avm as package
from tests import made_up
from tests.helpers import HOME, script

KEYS = (
    "estimate low high level currency basis as_of price_per_m2 confidence_score fsd property comparables "
    "drivers warnings"
)


def test_text_and_flags_give_the_same_json(avm):
    by_text = avm("appraise", HOME, "--json").json
    flags = [
        "--property-type",
        "apartment",
        "--city",
        "aguas claras",
        "--area-m2",
        "98,0",
        "--bedrooms",
        "3",
        "--parking",
        "2",
    ]
    by_flags = avm("appraise", *flags, "--json", "--lang", "pt").json
    assert set(KEYS.split()) <= set(by_text) and by_text == by_flags


def test_the_answer_is_in_the_questions_language_and_rounded(avm):
    assert ".000 (R$ " in avm("appraise", HOME).out.splitlines()[0]
    assert ",000 (R$ " in avm("appraise", "3 bedrooms, 98 sqm, Águas Claras").out.splitlines()[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["appraise"], "area is missing"),
        (["appraise", "3 quartos em Moema"], "Falta a área"),
        (["appraise", HOME, "--area-m2", "inf"], "inf"),
        (["appraise", HOME, "--level", "80", "--lang", "en"], "0.5 to 0.95"),
        (["appraise", HOME, "--level", "nan", "--lang", "en"], "0.5 to 0.95"),
        (["appraise", HOME, "--as-of", "soon", "--lang", "en"], "YYYY-MM"),
        (["appraise", HOME, "--as-of", "1999-01", "--lang", "en"], "later month"),
        (["appraise", HOME, "--model", "absent.avm"], "Confira o caminho"),
        (["metrics", "--city", "Trindade"], "Too few test homes"),
        (["explain", "kurtosis"], "nearest terms"),
        (["places", "zzzz"], "no place like"),
        (["train", "absent.csv", "--output", "m.avm"], "Check the path"),
    ],
)
def test_bad_input_gets_one_message(avm, arguments, cause):
    message = avm(*arguments).refusal
    assert cause in message and message.count("\n") == 1


def test_avm_model_chooses_the_model(avm, own_model, monkeypatch):
    monkeypatch.setenv("AVM_MODEL", str(own_model))
    assert [place["place"] for place in avm("places", "--json").json["places"]] == ["Campinas - SP"]


def test_batch_keeps_every_row_and_column_and_gives_a_bad_row_its_own_error(avm, tmp_path):
    rows = [
        ["ref", "price", "neighborhood", "city", "area_m2", "bedrooms", "condo_fee", "estimate"],
        ["007", "1", "Moema", "São Paulo", "80", "2", "", "mine"],
        ["=1+1", "9000000", "Moema", "São Paulo", "80", "2", "99999999", "-5"],
        ["@x", "", "Centro", "Rio Branco", "80", "2", "", ""],
        ["d", "", "Moema", "São Paulo", "", "2", "", ""],
        ["e", "", "Moema", "São Paulo", "80", "two", "", ""],
    ]
    with (tmp_path / "in.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    assert avm("batch", tmp_path / "in.csv", "--output", tmp_path / "out.csv").code == 0
    out = pd.read_csv(tmp_path / "out.csv", dtype=str).fillna("")
    assert list(out) == [
        *rows[0][:-1],
        "input_estimate",
        "estimate",
        "low",
        "high",
        "confidence_score",
        "warnings",
        "error",
        *("as_of", "place", "grounding", "fsd", "closing"),
        *("release", "model_sha256", "index_used", "run_date"),
    ]
    assert out["ref"].tolist() == ["007", "'=1+1", "'@x", "d", "e"] and out["input_estimate"][1] == "-5"
    assert out["estimate"][0] == out["estimate"][1] != "" and "condo fee" in out["warnings"][1]
    assert all(
        word in error for word, error in zip(["Rio Branco", "area", "two"], out["error"][2:], strict=True)
    )


def test_batch_in_chunks_keeps_the_order(avm, own_model, tmp_path):
    pd.concat([made_up.listings(100)] * 120).to_csv(tmp_path / "in.csv", index=False)
    avm("batch", tmp_path / "in.csv", "--output", tmp_path / "out.csv", "--model", own_model)
    estimates = pd.read_csv(tmp_path / "out.csv")["estimate"].to_numpy().reshape(120, 100)
    assert (estimates == estimates[0]).all()


def test_batch_with_no_row_valued_exits_2_and_writes_nothing(avm, tmp_path):
    made_up.listings(5, city="Rio Branco").assign(state="AC").to_csv(
        homes := tmp_path / "in.csv", index=False
    )
    assert "Rio Branco" in avm("batch", homes, "--output", tmp_path / "out.csv").refusal
    assert list(tmp_path.iterdir()) == [homes]


@pytest.mark.parametrize("command", ["train", "batch", "collect"])
def test_no_command_overwrites_its_input(avm, own_csv, tmp_path, command):
    (link := tmp_path / "link.csv").symlink_to(own_csv)
    assert "also an input" in avm(command, own_csv, "--output", link).refusal


@pytest.mark.parametrize("command", ["train", "batch"])
def test_a_full_disk_leaves_the_earlier_file_whole(own_csv, own_model, tmp_path, command):
    (output := tmp_path / "out").write_text("earlier")
    arguments = [
        script("avm"),
        command,
        own_csv,
        "--output",
        output,
        *["--model", own_model] * (command == "batch"),
    ]
    run = subprocess.run(
        arguments,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # the limit would cut cached bytecode short
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert run.returncode == 2 and "Cannot write" in run.stderr and "Traceback" not in run.stderr
    assert output.read_text() == "earlier" and list(tmp_path.iterdir()) == [output]


@pytest.mark.slow
def test_train_says_what_it_read_and_never_mixes_bases(avm, own_csv, tmp_path, short_training):
    pd.read_csv(own_csv).rename(columns={"price": "valor_avaliacao"}).assign(preco_m2=1).to_csv(
        tmp_path / "itbi.csv", index=False
    )
    assert (
        "Train them apart" in avm("train", own_csv, tmp_path / "itbi.csv", "--output", tmp_path / "m").refusal
    )
    notes = avm("train", tmp_path / "itbi.csv", "--output", tmp_path / "m").err
    assert all(
        words in notes
        for words in ("valor_avaliacao → price", "ignored: preco_m2", "basis: assessed values", "kept 600")
    )
    assert avm("appraise", "80 m2 Cambuí", "--model", tmp_path / "m", "--json").json["basis"] == "assessed"


def test_the_public_names():
    names = (
        "Adjustment AmbiguousPlace Appraisal Appraiser Assumptions AvmError Comparable ComparableGroup "
        "Costs Doubt Driver Evaluation Hints "
        "InputError Markets MissingFact ModelFileError NotCovered OwnComparable PricedHome Property Strategy "
        "Transfer TypicalHome costs_of evaluate strategy_of train value_frame"
    )
    assert package.__all__ == [getattr(package, name).__name__ for name in names.split()]
