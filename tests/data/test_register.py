from tests.data.register import deal


def test_every_residential_use_is_a_home(read, workbook):
    table = read(workbook({"JAN-2026": [deal(use, use=use) for use in (10, 12, 14, 20, 25, 23)]}))
    assert table.rows["property_type"].tolist() == [*["house"] * 3, *["apartment"] * 2, "commercial"]
