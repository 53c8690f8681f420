from hypothesis import given
from hypothesis import strategies as st

from demesne.formats.mail.eml import mail_text
from demesne.formats.orders import read_orders, readings_of

PIECES = [
    *"<div> </div> <p> <br> <s> </s> <blockquote> </blockquote> <table> <tr> <td> <ul> <li> <pre>".split(),
    *("<td rowspan=3>", "<style>p:x{margin:;color:(}</style>", "<b style='border:;margin:/**/;color:x'>"),
    *"\n|\n|\n|> |~~|\t|#|--|Thanks|Hi|Order|Round 2|Dan:|Regent: Bensien|Rule law in Alder".split("|"),
    *("From: bensien@example.org", "Sent: Monday", "Begin forwarded message:", "On 5/1/26, Bo wrote:"),
    *("[Accepted for: Bensien]", "[End of: the mail]", "Bo — Today at 9:15", "|", "[quote]"),
]


@given(
    st.sampled_from(["plain", "plain; format=flowed", "html"]), st.lists(st.sampled_from(PIECES), max_size=30)
)
def test_whatever_a_player_writes_gives_no_order_for_another(game, kind, pieces):
    source = f"From: wirt@example.org\nContent-Type: text/{kind}\n\n{''.join(pieces)}\nRule law in Alder"
    for line in read_orders(game, mail_text(source.encode(), "a.eml")):
        assert [bool(line.draft), bool(line.problem), bool(line.passed)].count(True) == 1
        assert line.draft is None or game.regent_name(line.draft.regent) == "Wirt"
        readings_of(game, line)
