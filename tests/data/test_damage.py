"""Every line of a damaged file is a row, a row's error, or the cause of a refusal."""

import json
import random
import re

import pytest

from avm import InputError
from avm.data.sheets import parse_sheets

HEADER = ["Código", "Cidade", "Bairro", "Área útil", "Obs"]
HOMES = [[f"AP{n:02}", "São Vicente", "Itararé", str(50 + n), "ótimo estado"] for n in range(12)]


def as_csv(rows, delimiter=","):
    return "".join(delimiter.join(row) + "\n" for row in rows)


def as_quoted_csv(rows):
    return as_csv([[f'"{cell}"' for cell in row] for row in rows], ";")


def as_html(rows):
    lines = ("<tr>" + "".join(f'<td class="a">{cell}</td>' for cell in row) + "</tr>\n" for row in rows)
    return f"<table>\n{''.join(lines)}</table>"


def as_xml(rows):
    cell = '<Cell><Data ss:Type="String">{}</Data></Cell>'.format
    lines = "".join(f"<Row>{''.join(map(cell, row))}</Row>\n" for row in rows)
    return f'<Workbook><Worksheet ss:Name="A"><Table>\n{lines}</Table></Worksheet></Workbook>'


def as_json(rows):
    return json.dumps(rows, indent=0, ensure_ascii=False)


def as_json_lines(rows):
    keys = [*HEADER, "Extra"]
    return "".join(json.dumps(dict(zip(keys, row, strict=False))) + "\n" for row in rows if row != HEADER)


FORMATS = [as_csv, as_quoted_csv, as_html, as_xml, as_json, as_json_lines]


def sheet_in(content):
    return parse_sheets(content if isinstance(content, bytes) else content.encode(), "table")[0]


def notices_of(sheet):
    return " ".join(notice.text("en") for notice in sheet.notices)


def damage(write, rng):
    rows = [list(row) for row in (HEADER, *HOMES)]
    if rng.random() < 0.3:
        rng.choice(rows[1:]).append("more")
    if rng.random() < 0.3:
        rng.choice(rows[1:]).pop()
    if rng.random() < 0.3:
        rows.insert(rng.randrange(1, len(rows)), ["---"] * len(HEADER))
    text = write(rows)
    for _ in range(rng.randrange(4)):
        edges = [found.start() + rng.randrange(2) for found in re.finditer("[,;\n<>=]", text)]
        at = rng.choice(edges) if rng.random() < 0.7 else rng.randrange(len(text))
        text = text[:at] + rng.choice(['"', '"', "\0"]) + text[at:]
    return text


@pytest.mark.parametrize("write", FORMATS)
def test_no_row_of_a_damaged_file_is_lost_without_a_word(write):
    rng, read = random.Random(25), 0
    for _ in range(150):
        text = damage(write, rng)
        try:
            sheets = parse_sheets(text.encode(), "table")
        except InputError as error:
            assert error.text("pt") != error.text("en")
            continue
        read += 1
        rows = [re.sub('["\0\ufffd]', "", "".join(row)) for row in sheets[0].cells.astype(str).to_numpy()]
        homes = [row for row in rows if "AP" in row or "Vicente" in row]
        assert len(homes) == len(HOMES) or sheets[0].notices, text
    assert read > 30


@pytest.mark.parametrize("write", FORMATS)
def test_a_file_that_is_cut_in_mid_row_is_said_to_be(write):
    data, rng = write([HEADER, *HOMES]).encode(), random.Random(25)
    for _ in range(40):
        start = data.index(f"AP{rng.randrange(2, 12):02}".encode())
        cut = data[: rng.randrange(start + 1, data.index(b"timo", start) - 6)]
        if write in (as_json, as_json_lines):
            with pytest.raises(InputError, match="cut short at line"):
                sheet_in(cut)
        else:
            sheet = sheet_in(cut)
            assert "cut short" in notices_of(sheet) and sheet.ragged == {sheet.cells.index[-1]}, cut
            assert sheet.header == HEADER


@pytest.mark.parametrize("closing", ["", '"'])
@pytest.mark.parametrize("column", [0, 2, 4])
def test_rows_with_stray_quotes_keep_their_cells(column, closing):
    rows = [list(row) for row in HOMES]
    rows[2][column] = '"' + rows[2][column]
    rows[9][column] += closing
    sheet = sheet_in(as_csv([HEADER, *rows]))
    assert sheet.cells[3].tolist() == [home[3] for home in HOMES] and not sheet.ragged


@pytest.mark.parametrize(
    "table",
    [
        'cep,area\n"01310-100,50\n01310-100,51\n01310-100,52"\n01310-100,53\n',
        'cidade,area,obs,mais\nRio,50,a,"b\nRio,51\nRio,52,tv 32"\nRio,53,a,b\n',
        'cidade,area,obs\nRio, 50, "a\nRio, 51, b\nRio, 52, tv 32"\nRio, 53, c\n',
    ],
)
def test_short_or_spaced_rows_between_two_stray_quotes_are_kept(table):
    assert [area.strip('"') for area in sheet_in(table).cells[1]] == ["50", "51", "52", "53"]


def test_a_description_of_several_lines_stays_one_cell():
    prose = 'Sala, cozinha, copa, varanda, lavabo\n\nPiscina, sauna, "gourmet", quadra, salão'
    sheet = sheet_in(as_csv([HEADER, [*HOMES[0][:4], '"' + prose.replace('"', '""') + '"'], HOMES[1]]))
    assert sheet.cells[4].tolist() == [prose, "ótimo estado"]


@pytest.mark.parametrize("end", ["Total,12", "Fonte: cadastro", ",".join(HOMES[0]), "\0\0\0"])
def test_a_whole_file_with_no_last_line_break_is_not_cut(end):
    sheet = sheet_in(as_csv([HEADER, *HOMES]) + end)
    assert not sheet.notices and not sheet.ragged


@pytest.mark.parametrize("rule", [["", "", "-", "-", ""], ["====="] * 5, ["—" * 40], ["---+---"]])
@pytest.mark.parametrize("at", [0, 1, 5])
def test_a_rule_is_neither_header_nor_row(rule, at):
    rows = [HEADER, *HOMES]
    sheet = sheet_in(as_csv([*rows[:at], rule, *rows[at:]]))
    assert sheet.header == HEADER and sheet.cells.to_numpy().tolist() == HOMES


def test_rows_go_on_after_a_table_inside_a_cell():
    html = as_html([HEADER, *HOMES]).replace("ótimo estado", "<table><tr><td>foto</td></tr></table>", 1)
    assert sheet_in(html).cells[0].tolist() == [home[0] for home in HOMES]


def test_what_is_not_read_is_named():
    assert "were not read: 1, 2." in notices_of(sheet_in(as_csv([*HOMES[:2], HEADER, *HOMES[2:]])))
    homes = [dict(zip(HEADER, home, strict=True)) for home in HOMES]
    assert "“locacao”" in notices_of(sheet_in(json.dumps({"venda": homes[:9], "locacao": homes[9:]})))
    assert not sheet_in(json.dumps({"a": {"venda": homes}, "links": [{"url": "x"}]})).notices
    shown = as_xml([HEADER, *HOMES])
    hidden = shown.replace('"A"', '"Antiga"').replace("</Table>", "</Table><Visible>SheetHidden</Visible>")
    assert "“Antiga”" in notices_of(sheet_in(hidden + shown))
    with pytest.raises(InputError, match=r"no rows.*Hidden.*Antiga"):
        sheet_in(hidden)
