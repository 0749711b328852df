import pytest

from wikiindex.terms import terms


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The rivers were flooding.", ["river", "flood"]),
        ("Caf\u00e9, cafe\u0301 and CAFE", ["cafe"] * 3),
        ("The mayor's plan, the mayor\u2019s plan", ["mayor", "plan"] * 2),
        ("They don't, can't and won't; we won", ["won"]),
        ("The US told us", ["us", "told"]),
        ("COVID-19 in 2020", ["covid", "19", "2020"]),
        ("... ?! of the", []),
    ],
)
def test_terms(text, expected):
    assert terms(text) == expected
