import csv
import io
import math
import random

import openpyxl
import pandas as pd
import pytest

from avm import InputError
from avm.data.table import Hints, parse_table
from avm.valuation import batch, parse_stress, summary_json
from avm.valuation.batch import UNREAD, Job, value_table, value_upload
from avm.views import summary_card

HEADER = "Contrato;Matrícula;Tipo;Cidade;Bairro;Área útil;Saldo devedor"


def line(contract, deed, balance, area=70, place="Campinas;Cambuí"):
    return f"{contract};{deed};Apartamento;{place};{area};{balance}"


def text(*lines, header=HEADER):
    return "\n".join([header, *lines]).encode()


def valued(appraiser, *lines, header=HEADER, **options):
    table = parse_table(text(*lines, header=header), "book.csv", Hints(), UNREAD, appraiser.places)
    return pd.concat(value_table(appraiser, Job(table, **options))).reset_index(drop=True)


def months_of(appraiser, *lines, header=HEADER):
    return summary_json(value_upload(appraiser, text(*lines, header=header), "book.csv").summary)["months"]


def test_the_lenders_case_counts_three_loans_and_three_homes(starter, shared):
    data = (shared / "cases/0.2.0/lender/shared.csv").read_bytes()
    upload = value_upload(starter, data, "shared.csv")
    rows = pd.read_csv(io.BytesIO(upload.content), sep=";", decimal=",")
    assert list(rows["ltv_percent"]) == pytest.approx(
        list([6e7, 6e7, 14e7, 14e7] / rows["estimate"]), abs=0.01
    )
    (month,) = summary_json(upload.summary)["months"]
    assert (month["loans"], month["homes"], month["balance"]) == (3, 3, 2_600_000)


def test_any_chain_of_contracts_and_deeds_has_one_ltv_across_pieces(own, monkeypatch):
    monkeypatch.setattr(batch, "PIECE_ROWS", 50)
    chance = random.Random(1)
    pairs = [(chance.randint(1, 130), chance.randint(1, 130)) for _ in range(110)]
    pairs += pairs[:10]
    rows = valued(own, *(line(loan, home, 100_000 + 900 * loan, 50 + home % 40) for loan, home in pairs))
    values = {home: value for (_, home), value in zip(pairs, rows["estimate"], strict=True)}
    for pair, ltv in zip(pairs, rows["ltv_percent"], strict=True):
        group, more = set(), {pair}
        while more != group:
            group, more = more, {(a, b) for a, b in pairs if any(a == c or b == d for c, d in more)}
        loans, homes = map(set, zip(*group, strict=True))
        owed = sum(100_000 + 900 * loan for loan in loans)
        assert ltv == pytest.approx(100 * owed / sum(values[home] for home in homes))
    assert rows["counted_value"].sum() == pytest.approx(sum(values.values()))
    assert rows["counted_balance"].sum() == sum(100_000 + 900 * loan for loan in dict(pairs))


@pytest.mark.parametrize(
    ("lines", "loans", "homes", "balance"),
    [
        ([line("007", 1, 300000), line(7, 2, "")], 1, 2, 300_000),
        ([line(1, "012.345", 300000), line(2, 12345, 200000, place=";Cambuí")], 2, 1, 500_000),
        ([line(1, "123 e 124", 300000), line(2, 124, 200000)], 2, 1, 500_000),
        ([line("10.1", 1, 300000), line(101, 2, 200000)], 2, 2, 500_000),
        ([line(1, 5, 300000), line(2, 5, 200000, place="Campinas;Centro")], 2, 2, 500_000),
        ([line(1, 999999, 300000), line(2, 999999, 200000), line(3, 8, 100000)], 3, 3, 600_000),
        ([line(1, "", 300000), line(1, 4, 300000), line(1, "", 300000, 80)], 1, 2, 300_000),
        ([line("", "", 300000), line("", "", 300000), line("", "", 300000, 80)], 2, 2, 600_000),
    ],
)
def test_numbers_as_people_write_them(own, lines, loans, homes, balance):
    (month,) = months_of(own, *lines)
    assert (month["loans"], month["homes"], month["balance"]) == (loans, homes, balance)
    assert month["ltv_percent"] == pytest.approx(100 * balance / month["value"])


@pytest.mark.parametrize(
    ("number", "count"),
    [
        *((filler, 2) for filler in ("Em andamento 2024", "a registrar", "0", "N/D", "-1", "999.999.999-99")),
        *(
            (filler, 2)
            for filler in ("Pendente desde 05/03/24", "Aguardando 14º RI", "a registrar em 03/2025")
        ),
        *((real, 1) for real in ("2024", "CT-2024", "12/2024", "Matrícula 2024", "Em registro 12.345")),
    ],
)
def test_a_filler_joins_neither_loans_nor_homes(own, number, count):
    lines = [f"{line(number, number, 300000, area)};1º RI" for area in (70, 75)]
    (month,) = months_of(own, *lines, f"{line(8, 8, 100000)};1º RI", header=f"{HEADER};Cartório")
    assert (month["loans"], month["homes"]) == (count + 1, count + 1)


def test_a_deed_whose_areas_disagree_is_one_home_at_its_lowest_value_and_says_so(own):
    rows = valued(own, line(1, 5, 300000, 120), line(2, 5, 200000, 50), line(3, 6, 100000))
    assert list(rows["warnings"].str.contains("different areas")) == [True, True, False]
    assert rows["ltv_percent"][0] == pytest.approx(5e7 / rows["estimate"][1])


def test_a_home_not_yet_built_is_counted_once_under_its_own_cause(avm, tmp_path):
    lines = [f"{line(year, year, 300000, place='São Paulo;Moema')};15/03/{year}" for year in (2010, 2024)]
    (tmp_path / "a.csv").write_bytes(text(*lines, header=f"{HEADER};Data de construção"))
    options = "--as-of", "2019-12", "--as-of", "2020-12", "--lang", "en"
    run = avm("batch", tmp_path / "a.csv", "--output", tmp_path / "b.csv", *options)
    assert "Not yet built in that month: 1." in run.out + run.err


def test_a_group_that_lacks_a_value_or_a_balance_has_no_ltv(own):
    lines = [
        line(1, 1, 300000),
        line(1, 2, 300000, ""),
        line(2, 3, 200000),
        line(3, 3, ""),
        line(4, 4, 100000),
    ]
    rows = valued(own, *lines)
    assert list(rows["ltv_percent"].notna()) == [False] * 4 + [True]
    assert "at most" in rows["warnings"][0] and "has no balance" in rows["warnings"][2]
    (month,) = months_of(own, *lines)
    assert (month["balance_without_ltv"], month["bands"][-1]["loans"]) == (500_000, 2)
    assert month["ltv_percent"] == pytest.approx(rows["ltv_percent"][4])


def test_a_contract_with_two_balances_gets_a_question(own):
    lines = line(1, 1, 300000), line(1, 2, 200000)
    with pytest.raises(InputError, match="--balances sum or --balances largest"):
        valued(own, *lines)
    with pytest.raises(InputError, match="whole current balance"):
        months_of(own, *lines)
    owed = [valued(own, *lines, balances=rule)["counted_balance"].sum() for rule in ("sum", "largest")]
    assert owed == [500_000, 300_000]
    assert valued(own, *lines, with_loans=False)["estimate"].notna().all()


def test_a_books_history_is_summed_month_by_month(starter):
    lines = [f"{line(1, 1, 300000 - 900 * month)};28/0{month}/2024" for month in range(1, 6)]
    summary = value_upload(starter, text(*lines, header=f"{HEADER};Data-base"), "a.csv", "en").summary
    months = summary_json(summary)["months"]
    assert [month["balance"] for month in months] == [300_000 - 900 * month for month in range(1, 6)]
    assert "January 2024: 1 of 1 rows valued · R$" in summary_card(summary).text()


def test_an_uncovered_home_gets_its_appraisal_moved_forward_only(starter):
    header, place = f"{HEADER};Valor de avaliação;Data do laudo", "Bauru;Centro"
    lines = [
        f"{line(n, n, 200000, place=place)};400000;{day}"
        for n, day in enumerate(["15/03/2020", "15/03/2025", ""], 1)
    ]
    assert valued(starter, *lines, header=header)["estimate"].isna().all()
    rows = valued(starter, *lines, header=header, carry=True, as_of="2024-03")
    then, now = (
        starter.appraise("apartamento 70 m² Moema, São Paulo", as_of=m).estimate
        for m in ("2020-03", "2024-03")
    )
    assert rows["estimate"][0] == pytest.approx(400_000 * now / then, rel=0.03)
    assert "after the month" in rows["error"][1] and "no readable date" in rows["error"][2]
    assert list(rows["grounding"]) == ["indexed_appraisal", "", ""] and "São Paulo" in rows["warnings"][0]
    assert (
        math.isnan(rows["low"][0]) and math.isnan(rows["ltv_low_percent"][0]) and rows["ltv_percent"][0] < 50
    )


@pytest.mark.parametrize("typed", ["20", "+20", "0.2", "-0.2", "0", "-100", "nan", "", "-20 a -30"])
def test_a_doubtful_stress_gets_no_number(typed):
    with pytest.raises(InputError, match="--stress=-"):
        parse_stress(typed)


def test_a_stress_is_read_as_it_is_typed():
    assert [parse_stress(typed) for typed in ("-20", "−12,5%", "-0.5%")] == [-20, -12.5, -0.5]


def test_months_stress_and_trail_go_into_a_workbook_that_reads_back(avm, tmp_path):
    lines = [f"{line(n // 2 + 1, n + 1, 400000, 60 + n)};{500000 + 9000 * n}" for n in range(12)]
    (book := tmp_path / "book.csv").write_bytes(text(*lines, header=f"{HEADER};Preço"))
    asked = ("--as-of", "2024-12", "--as-of", "12/2022", "--as-of", "2024-12", "--stress=-20", "--json")
    summary = avm("batch", book, "-o", output := tmp_path / "values.xlsx", *asked).json
    assert [(m["month_asked"], m["balance"]) for m in summary["months"]] == [
        ("2022-12", 24e5),
        ("2024-12", 24e5),
    ]
    first, second = (list(sheet.values) for sheet in openpyxl.load_workbook(output))
    rows = pd.DataFrame(first[1:], columns=first[0])
    assert list(rows["month_asked"]) == ["2022-12"] * 12 + ["2024-12"] * 12
    assert list(rows["ltv_stressed_percent"]) == pytest.approx(list(rows["ltv_percent"] / 0.8), abs=0.02)
    assert summary["provenance"]["model_sha256"] in second[1][0]
    assert [row[:4] for row in second if row[0] == "Campinas - SP"] == [("Campinas - SP", 6, 24e5, 100)] * 2
    again = avm("batch", output, "-o", table := tmp_path / "again.csv", "--json").json
    assert [m["value"] for m in again["months"]] == pytest.approx([m["value"] for m in summary["months"]])
    row = next(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert row["model_sha256"] == summary["provenance"]["model_sha256"]
    assert "24" in avm("evaluate", output).out.splitlines()[0]


def test_no_appraisal_is_carried_to_a_year_before_its_home_was_built(starter):
    header = f"{HEADER};Valor de avaliação;Data do laudo;Ano de construção"
    lines = [
        f"{line(year, year, 200000, place='Bauru;Centro')};400000;15/03/2019;{year}" for year in (2018, 2022)
    ]
    rows = valued(starter, *lines, header=header, carry=True, as_of="2020-03")
    assert list(rows["grounding"]) == ["indexed_appraisal", ""]


@pytest.mark.parametrize(
    ("heading", "cells", "areas", "homes"),
    [
        ("Unidade", ["101", "102", "Apto 0101"], [70, 70, 72], 2),
        ("Torre;Unidade", ["A;101", "B;101", "Torre A;101"], [70, 70, 70], 2),
        ("Unidade", ["101", "", "101"], [70, 70, 70], 1),
        ("Complemento", ["apto 101", "Ap. 101, bloco B", "Bloco B apto 101"], [70, 70, 70], 1),
        ("Quartos", [2, 3, 2], [55, 80, 55], 2),
        ("Quartos", [2, 2, 2], [70, 74, 70], 1),
        ("Estado de conservação", ["Na planta"] * 3, [70, 74, 70], 2),
    ],
)
def test_a_developers_deed_covers_several_homes(own, heading, cells, areas, homes):
    lines = [f"{line(n + 1, 500, 200000 + n, areas[n])};{cell}" for n, cell in enumerate(cells)]
    (month,) = months_of(own, *lines, header=f"{HEADER};{heading}")
    assert (month["loans"], month["homes"]) == (3, homes)


@pytest.mark.parametrize("kind", ["Vaga de garagem", "Box", "Garagem", "Depósito"])
def test_a_flat_with_a_deeded_garage_has_its_ltv_on_the_flat(own, kind):
    garages = [line(n, 10 + n, 300000, 12).replace("Apartamento", kind) for n in (1, 2)]
    lines = garages[0], line(1, 1, 300000), garages[1]
    rows = valued(own, *lines)
    assert rows["ltv_percent"][1] == pytest.approx(3e7 / rows["estimate"][1])
    assert "parking space" in rows["warnings"][1] and math.isnan(rows["ltv_percent"][2])
    (month,) = months_of(own, *lines)
    assert month["ltv_percent"] == pytest.approx(rows["ltv_percent"][1])


def test_a_book_with_no_balance_says_so(own):
    data = text(line(1, 1, 300000), header=HEADER.replace("Saldo devedor", "XPTO"))
    assert "there is no LTV" in summary_card(value_upload(own, data, "a.csv", "en").summary).text()


def test_statistics_under_a_table_are_no_homes_but_a_client_named_like_one_is(read):
    rows = ["Ana;Moema;80;2", "Máximo;Moema;70;", "Rui;Moema;60;2", "Eva;Moema;65;1", "Ivo;Moema;75;2"]
    table = read("\n".join(["Cliente;Bairro;Área;Quartos", *rows, "Desvio padrão;;7,9;0,5", "Mínimo;;60;1"]))
    assert list(table.rows["summary"]) == [False] * 5 + [True] * 2


@pytest.mark.parametrize(("last", "count"), [(("Mediana", "Máximo"), 2), (("Médio", "Mínimo"), 0)])
def test_statistics_are_told_from_standards_in_any_column(read, last, count):
    rows = [f"{60 + n};Moema;{label}" for n, label in enumerate(["Alto", "Médio"] * 3 + list(last))]
    assert read("\n".join(["Área;Bairro;Padrão", *rows])).rows["summary"].sum() == count


def test_a_paid_off_loans_home_does_not_lower_the_books_ltv(own):
    lines = line(1, 1, 300000), line(2, 2, 200000)
    (alone,), (month,) = months_of(own, *lines), months_of(own, *lines, line(3, 3, 0))
    assert (month["loans"], month["ltv_percent"]) == (2, alone["ltv_percent"])


def test_neither_arrears_alone_nor_a_negative_balance_gives_an_ltv(own):
    header = HEADER.replace("Saldo devedor", "Saldo vencido;Saldo a vencer")
    rows = valued(own, line(1, 1, "9000;"), line(2, 2, ";300000"), header=header)
    assert list(rows["ltv_percent"].notna()) == [False, True] and "no LTV" in rows["warnings"][0]
    rows = valued(own, line(1, 1, -500000), line(2, 2, -300000))
    assert rows["ltv_percent"].isna().all() and rows["warnings"].str.contains("negative").all()


def test_collateral_that_is_yet_to_be_delivered_is_told(starter):
    lines = [f"{line(year, year, 300000, place='São Paulo;Moema')};{year}" for year in (2010, 2029)]
    rows = valued(starter, *lines, header=f"{HEADER};Ano de construção")
    assert list(rows["warnings"].str.contains("collateral is off plan")) == [False, True]
