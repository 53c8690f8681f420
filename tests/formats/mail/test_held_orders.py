import pytest

LAW, GUILD, TEMPLE = "Rule law in Alder", "Rule guild in Alder", "Rule temple in Cedar"
MUSTER = "Muster 2 infantry in Alder"


@pytest.fixture
def given(lines, mail):
    """The orders of a mail that would be queued, and those that are held back."""

    def sort(body):
        found = lines(mail(body))
        return [one.text for one in found if one.draft], [
            one.text for one in found if one.held_by is not None
        ]

    return sort


INTRODUCTIONS = [
    "Next turn I'm thinking of (NOT orders yet):",
    "Orders for next turn:",
    "Plans for next turn",
    "Turn 9:",
    "Ideas:",
    "Maybe later...",
    "If Bensien attacks me:",
    "If Bensien attacks me,",
    "If Bensien attacks me, then",
    "If he refuses, do the following.",
    "Should the Duke refuse",
    "Otherwise:",
    "Only if I can afford it:",
    "My orders if Bensien attacks:",
    "Tom sent me this, he wants me to:",
    "The Duke suggested these.",
    "Bensien wants me to",
    "Quick question, what would this cost?",
    "Can I do the following?",
    "What if I did this",
    "Don't do these yet:",
    "Things I will not do:",
    "Falls er angreift:",
    "Correction to my first order, make it:",
]


@pytest.mark.parametrize("sentence", INTRODUCTIONS)
def test_orders_under_a_sentence_that_qualifies_them_are_held_back(given, sentence):
    queued, held = given(f"{LAW}\n\n{sentence}\n{GUILD}\n{TEMPLE}")
    assert held[-2:] == [GUILD, TEMPLE]
    assert queued == ([] if sentence.startswith("Correction") else [LAW])


@pytest.mark.parametrize(
    "sentence",
    [
        "Here are my orders:",
        "This turn:",
        "My orders for next turn:",
        "Sorry for the delay, here's what I'm doing:",
        "Sorry if this is late. Orders below.",
        "OK, after much thought, here goes:",
        "As you asked, my three actions:",
        "I'd like to do the following:",
        "Could you queue these please?",
        "Not much to do this turn, so just these:",
        "Military:",
        "In Alder:",
        "And also:",
        "How are you? Did you get my last mail?",
        "Great session last week!",
        "Can I bring a friend this Friday?",
        "How much does a castle cost?",
        "I'll be away next turn.",
        "See you next turn",
        "If you have questions let me know",
        "If anything is unclear, just ask.",
        "Ignore the typos, I'm on my phone.",
        "Don't forget that I have a castle.",
        "Bensien said he'd be late with his orders.",
        "I might be slow to reply this week.",
        "Hope this is OK.",
        "That should do it.",
        "Hope I make it to the game on Friday.",
        "This mail is confidential. If you got it in error,\nplease delete it.",
    ],
)
def test_chatter_and_lead_ins_hold_nothing_back(given, sentence):
    if "confidential" not in sentence:
        assert given(f"{sentence}\n{LAW}\n{GUILD}") == ([LAW, GUILD], [])
    assert given(f"{LAW}\n{GUILD}\n{sentence}") == ([LAW, GUILD], [])


@pytest.mark.parametrize(
    "sentence",
    [
        "Actually no, forget that one.",
        "Scratch that",
        "Never mind.",
        "Just kidding!",
        "Don't do it yet.",
        "Sorry, scrap the muster.",
        "On second thought, don't muster.",
        "Cancel my second order",
        "I told him no.",
        "(but only if Bensien attacks)",
        "Unless the Duke objects.",
        "What would that cost?",
        "That one is for next turn.",
    ],
)
def test_an_order_that_is_taken_back_is_held_and_its_neighbours_are_not(given, sentence):
    ending = f"\n\nAlso:\n{TEMPLE}"
    assert given(f"{LAW}\n{MUSTER}\n{sentence}{ending}") == ([LAW, TEMPLE], [MUSTER])


@pytest.mark.parametrize(
    ("body", "queued"),
    [
        (f"{LAW}\nActually no, forget that one.\n{GUILD}", [GUILD]),
        (f"{MUSTER}\n{LAW}\nThanks,\nAnn\nP.S. Skip the muster.", [LAW]),
        (f"{LAW}\n{GUILD}\nIgnore all of the above.\n{TEMPLE}", [TEMPLE]),
        (f"{LAW}\n~~{GUILD}~~\nForget that one.", [LAW]),
        (f"Sorry, scrap the muster. Instead:\n\n{LAW}", []),
        (f"Ignore my last mail.\n\nHere are my orders:\n{LAW}\n\n{GUILD}", []),
        (f"What would this cost?\n\n{LAW}\n\nDon't do it yet.", []),
        (f"If he attacks:\n  {MUSTER}\n{LAW}", [LAW]),
        (f"If he attacks:\n{MUSTER}\n\n{LAW}", [LAW]),
        (f"If he attacks:\n\n{MUSTER}\n\n{LAW}", []),
        (f"If he attacks:\nRound 1:\n{MUSTER}\n\nRound 2:\n{LAW}", []),
        (f"Round 1:\nIf he attacks:\n{MUSTER}\nRound 2:\n{LAW}", [LAW]),
        (f"Next turn:\n{MUSTER}\n\n{GUILD}\nThis turn:\n{LAW}", [LAW]),
        (f"Tom sent me this:\nRegent: Wirt\n{LAW}", []),
        (f"If he attacks, muster 2 infantry in Alder\n{LAW}", [LAW]),
        (f"{LAW}\n{GUILD}?", [LAW]),
    ],
)
def test_how_far_a_sentence_reaches(given, body, queued):
    assert given(body)[0] == queued


def test_the_reason_names_the_sentence_and_no_order_is_suggested_for_it(lines, mail):
    sentence, order = lines(mail(f"If he attacks:\n{LAW}"))[-2:]
    assert order.problem == 'Held back: line 1, "If he attacks:", sets a condition.'
    assert sentence.problem == "This is no order, and it casts doubt on those beside it."
    assert "Is it like" not in lines(mail("Correction to my first order"))[-1].problem
    assert lines(mail("This turn:"))[-1].passed == "lead-in"


def test_a_plain_file_holds_back_what_stands_under_a_condition(read):
    text = f"Regent: Wirt\nIf he attacks:\n{LAW}\nRegent: Bensien\nNonsense\n{GUILD}"
    assert read(text) == ["?", "?", "?", f"Bensien: {GUILD}"]


def test_a_ley_line_that_does_not_exist_takes_nothing_back(given):
    assert given(f"{LAW}\n{GUILD}\nDrop ley line 2") == ([LAW, GUILD], [])
