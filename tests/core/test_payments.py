import pytest

from core.roster_import.payments import Payment, payment_in


@pytest.mark.parametrize(
    ("cell", "cents"),
    [
        *(
            (twenty, 2000)
            for twenty in ("20", "$20.00", "20,00", "20,00 €", "€ 20", "US$20", "20 USD", "20.-")
        ),
        *((twenty, 2000) for twenty in ("Paid $20", "20$", "20.0", "2.000E+01", "\uff12\uff10", "20\u00a0€")),
        *((large, 125050) for large in ("1,250.50", "1.250,50", "1 250,50", "1'250.50", "1250.5")),
        ("19.99", 1999),
        ("12.499999999999998", 1250),
        ("$.50", 50),
        ("0.00", 0),
    ],
)
def test_an_amount_is_read_however_it_is_written(cell, cents):
    assert payment_in(cell) == Payment(cents)


@pytest.mark.parametrize(
    "cell", ["yes", "Y", "x", "X", "PAID", "TRUE", "✓", "✔️", "Paid in full", "Completed", "Sí"]
)
def test_a_mark_with_no_figure_is_the_whole_fee(cell):
    assert payment_in(cell) == Payment(is_in_full=True)


@pytest.mark.parametrize("cell", ["", "no", "N", "FALSE", "-", "Unpaid", "not paid", "Pending", "n/a"])
def test_a_no_is_nothing_paid(cell):
    assert payment_in(cell) == Payment()


@pytest.mark.parametrize(
    ("cell", "cents", "is_in_full"),
    [("cash", 0, True), ("Yes (Venmo)", 0, True), ("$20 by check", 2000, False), ("comp", 0, False)],
)
def test_how_it_was_paid_is_a_remark(cell, cents, is_in_full):
    assert payment_in(cell) == Payment(cents, is_in_full, has_remark=True)


@pytest.mark.parametrize(
    "cell",
    [
        "1,250", "12.500", "-20", "(20.00)", "owes 10", "will pay cash", "no cash", "half", "2/1", "20 of 40",
        "1.2.3", "2027-02-01", "2025550101", "9e9", "9e99", "check 1043", "?", "9" * 1000,
    ],
)  # fmt: skip
def test_anything_else_is_not_guessed_at(cell):
    assert payment_in(cell) is None
