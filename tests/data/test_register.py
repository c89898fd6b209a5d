from tests.data.register import deal


def test_every_residential_use_is_a_home(read, workbook):
    table = read(workbook({"JAN-2026": [deal(use, use=use) for use in (10, 12, 14, 20, 25, 23)]}))
    assert table.rows["property_type"].tolist() == [*["house"] * 3, *["apartment"] * 2, "commercial"]


def test_99999_and_0_are_no_street_number(read, workbook):
    deals = [deal(at) for at in range(3)]
    deals[0][2], deals[1][2] = 99_999, 0
    addresses = read(workbook({"JAN-2026": deals})).rows["address"].tolist()
    assert addresses == ["AV BRIG FARIA LIMA", "AV BRIG FARIA LIMA", "AV BRIG FARIA LIMA, 3002"]
