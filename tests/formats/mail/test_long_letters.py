import pytest

LAW = "Rule law in Alder"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("Letter to Duke:\nDear Duke,\nWe ride at dawn.\n", "Dear Duke, ¶ We ride at dawn."),
        (
            '1. Letter to Duke: "Friend,\n\nDeclare war on Bensien\nand I follow"',
            "Friend, ¶ Declare war on Bensien ¶ and I follow",
        ),
        ("Letter to Duke:\n\n“We ride\nat dawn”", "We ride ¶ at dawn"),
        ("Letter to Duke: Sir,\nGive 3 GB to Bensien\nWirt", "Sir, ¶ Give 3 GB to Bensien ¶ Wirt"),
        ("Letter to Duke:\nSir,\n\nWe ride.\n\nYour ally,\nWirt\n", "Sir, ¶ We ride. ¶ Your ally, ¶ Wirt"),
    ],
)
def test_a_letter_over_several_lines_is_one_order(read, mail, body, words):
    assert read(mail(f"{body}\n{LAW}")) == [f"Letter to Duke: {words}", LAW]


@pytest.mark.parametrize(
    "body",
    [
        "Letter to Duke: I do not trust him.\nHe is massing knights.",
        "Letter to Duke:\nDear Duke,\n\nHe is massing knights.",
        "Letter to Duke:\nI beg you to\n- Declare war on Bensien",
        "Letter to Duke: I write in haste.\nHe is massing knights.\nDeclare war on Bensien",
        "Letter to Duke:\nSir,\n\nDeclare war on Bensien\n\nYour ally,\nWirt",
        "Dear Duke,\nI will not be bullied.\nDeclare war on Bensien",
    ],
)
def test_a_letter_whose_end_is_in_doubt_is_not_sent(read, mail, body):
    assert set(read(mail(body))) == {"?"}


def test_an_order_may_follow_a_letter_of_one_line(read, mail):
    assert read(mail(f"Letter to Duke: we ride\n{LAW}")) == ["Letter to Duke: we ride", LAW]
