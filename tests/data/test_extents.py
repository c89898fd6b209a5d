"""A small workbook stays small, wherever its cells are."""

import io
import struct
import zipfile

import pytest

from avm.base import limits
from avm.base.errors import InputError
from avm.data import extents, workbooks
from avm.data.sheets import parse_sheets
from tests.data.spreadsheets import HOMES, ods, xls, xlsx


def areas(data, lean=False):
    (sheet,) = parse_sheets(data, "homes", lean=lean)
    return [area for area in sheet.cells[2] if area]


@pytest.mark.parametrize("far", ["XFD5000", "XFD2", "XFD1", "Z200000"])
def test_a_far_cell_leaves_the_homes_of_an_xlsx(far):
    assert any(one.is_sparse for one in extents.of_xlsx(zipfile.ZipFile(io.BytesIO(xlsx(far)))))
    assert areas(xlsx(far)) == [70, 71, 72]


@pytest.mark.parametrize("stated", ["A1", "A1:XFD1048576"])
@pytest.mark.parametrize("far", [None, "XFD5000"])
def test_the_size_that_a_sheet_states_is_not_believed(stated, far):
    assert areas(xlsx(far, stated=stated)) == [70, 71, 72]


@pytest.mark.parametrize("far", [None, "XFD5000"])
def test_a_range_merged_to_the_edge_makes_no_rows(far):
    (sheet,) = parse_sheets(xlsx(far, merged="A4:A1048576"), "homes")
    assert len(sheet.cells) == (4 if far else 3)


def test_an_ods_may_repeat_blanks_to_its_edge():
    assert areas(ods(1_048_000, 16_000, "")) == [70, 71, 72]


def test_an_xls_is_measured_by_its_cells():
    assert areas(xls()) == [70, 71, 72]
    assert extents.of_xls(xls())[-1] == extents.Extent(4, 3, 12)


@pytest.mark.parametrize(
    ("data", "corner"),
    [
        (ods(1_000_000, 900, "x"), "row 1,000,004 and column 900"),
        (xls((65_535, 255)), "row 65,536 and column 256"),
    ],
    ids=["ods", "xls"],
)
def test_a_workbook_that_cannot_be_streamed_is_refused_with_its_far_cell(data, corner):
    with pytest.raises(InputError, match=corner):
        areas(data)


def test_an_xlsb_is_measured_by_its_cells():
    row, cell = b"\x00\x04" + struct.pack("<I", 999_999), b"\x05\x10" + struct.pack("<IId", 499, 0, 1)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.bin", b"")
        archive.writestr("xl/worksheets/sheet1.bin", b"\x91\x01\x00" + row + cell)
    with pytest.raises(InputError, match="row 1,000,000 and column 500"):
        areas(file.getvalue())


@pytest.mark.parametrize("data", [xlsx(), xls(), ods(1, 1, "")], ids=["xlsx", "xls", "ods"])
def test_a_server_takes_fewer_cells(data, monkeypatch):
    assert areas(data, lean=True) == [70, 71, 72]
    monkeypatch.setattr(limits, "UPLOAD_CELLS", 11)
    with pytest.raises(InputError, match="sent here"):
        areas(data, lean=True)


@pytest.mark.parametrize("length", [8, 40, 600, 1100])
def test_a_cut_xls_is_refused(length):
    with pytest.raises(InputError):
        areas(xls()[:length])


@pytest.mark.parametrize("lean", [False, True])
def test_a_hidden_sheet_is_named(workbook, monkeypatch, lean):
    monkeypatch.setattr(workbooks, "LEAN_BYTES", 0)
    grids = workbooks.grids_in(
        workbook({"Novos": HOMES, "Antigos": HOMES}, hidden=["Antigos"]), "homes", lean
    )
    assert [(grid.tab, grid.is_hidden) for grid in grids] == [("Novos", False), ("Antigos", True)]
