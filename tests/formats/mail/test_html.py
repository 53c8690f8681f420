# ruff: noqa: E501
import pytest

LAW, GUILD, TEMPLE = "Rule law in Alder", "Rule guild in Alder", "Rule temple in Cedar"
REALM = ", as a realm action"
WROTE = "On Mon, 5 Jan 2026 at 10:00, GM &lt;<a href='mailto:gm@example.org'>gm@example.org</a>&gt; wrote:"
BAR = "margin:0px 0px 0px 0.8ex;border-left:1px solid rgb(204,204,204);padding-left:1ex"

CLIENTS = {
    "Gmail, answering between the lines": f"""<div dir="ltr"><div dir="ltr">{LAW}</div><br>
        <div class="gmail_quote gmail_quote_container"><div dir="ltr" class="gmail_attr">{WROTE}<br></div>
        <blockquote class="gmail_quote" style="{BAR}">{TEMPLE}</blockquote><div><br></div><div>{GUILD}</div>
        <blockquote class="gmail_quote" style="{BAR}">Regent: Bensien<br>{TEMPLE}</blockquote></div>
        <span class="gmail_signature_prefix">-- </span><br><div class="gmail_signature">Ann Smith</div></div>""",
    "Outlook": f"""<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><style><!--
        p.MsoNormal, li.MsoNormal {{margin:0cm; font-size:11.0pt}} @page WordSection1 {{size:612.0pt 792.0pt}}
        @list l0:level1 {{mso-level-text:\\F0B7}} --></style><!--[if gte mso 9]><xml>x</xml><![endif]--></head>
        <body><div class=WordSection1><p class=MsoNormal>Hi,<o:p></o:p></p><p class=MsoNormal><o:p>&nbsp;</o:p></p>
        <p class=MsoListParagraph style='text-indent:-18.0pt;mso-list:l0 level1 lfo1'><![if !supportLists]><span
        style='font-family:Wingdings'><span style='mso-list:Ignore'>Ø<span style='font:7.0pt "Times"'>&nbsp;
        </span></span></span><![endif]>Rule <span class=SpellE>law</span> in
        Alder<o:p></o:p></p><p class=MsoNormal><s>{TEMPLE}<o:p></o:p></s></p><p class=MsoNormal>{GUILD}</p>
        <div style='border:none;border-top:solid #E1E1E1 1.0pt'><p class=MsoNormal><b>From:</b> The GM<br>
        <b>Sent:</b> 05 January 2026 10:00<br><b>To:</b> Ann<br><b>Subject:</b> turn 3</p></div>
        <p class=MsoNormal>{TEMPLE}</p></div></body></html>""",
    "Outlook on the web": f"""<style style="display:none;">P {{margin-top:0;margin-bottom:0;}}</style>
        <div class="elementToProof" style="color: rgb(0, 0, 0);">{LAW}</div>
        <blockquote style="margin-top:0;margin-bottom:0"><div>{GUILD}</div></blockquote>
        <div id="appendonsend"></div><hr style="display:inline-block;width:98%"><div id="divRplyFwdMsg"><font>
        <b>De :</b> GM &lt;gm@example.org&gt;<br><b>Envoyé :</b> lundi 5 janvier 2026 10:00<br><b>À :</b> Ann<br>
        <b>Objet :</b> turn 3</font><div>&nbsp;</div></div><div>{TEMPLE}</div>""",
    "Apple Mail": f"""<body style="overflow-wrap: break-word;">{LAW}<blockquote class="webkit-indent-blockquote"
        style="margin: 0 0 0 40px; border: none; padding: 0px;"><div>{GUILD}</div></blockquote>
        <div dir="ltr">Sent from my iPhone</div><div><br><blockquote type="cite"><div>{WROTE}</div>
        <br class="Apple-interchange-newline"><div>\ufeff{TEMPLE}</div></blockquote></div></body>""",
    "Thunderbird, answering below": f"""<div class="moz-cite-prefix">Am 05.01.26 um 10:00 schrieb GM:<br></div>
        <blockquote type="cite" cite="mid:1@example.org"><pre wrap class="moz-quote-pre">Hello\n{TEMPLE}\n</pre>
        </blockquote><p>{LAW}</p><p>Rule <strike>temple</strike> guild in Alder<br></p>
        <pre class="moz-signature" cols="72">-- \nAnn</pre>""",
    "Yahoo": f"""<div class="ydp1yahoo-style-wrap"><div dir="ltr">{LAW}</div><div dir="ltr">{GUILD}</div></div>
        <div id="yahoo_quoted_1" class="ydp1yahoo_quoted"><div style="color:#26282a;"><div>
        Yesterday the GM said</div><div><br></div><div><div id="yiv1">{TEMPLE}</div></div></div></div>""",
    "Proton": f"""<div><ol><li><span>{LAW}</span></li><li><p>{GUILD}</p></li></ol></div>
        <div class="protonmail_signature_block"><div class="protonmail_signature_block-proton">Sent with
        <a href="https://example.org">Proton Mail</a> secure email.</div></div><div class="protonmail_quote">
        {WROTE}<br><blockquote class="protonmail_quote" type="cite">{TEMPLE}</blockquote><br></div>""",
    "a newsletter's layout": f"""<table><tr><td><img src="cid:1"></td><td><table><tr><td>{LAW}</td></tr>
        <tr><td bgcolor="#000"><font color="white">{GUILD}</font></td></tr></table></td></tr></table>""",
    "pasted from an editor": f"""<div style="white-space: pre-wrap;color:#fff;background:#1e1e1e">{LAW}
        {GUILD}</div>""",
}


@pytest.mark.parametrize("client", CLIENTS)
def test_what_each_mail_program_writes(read, mail, client):
    assert read(mail(CLIENTS[client], "html")) == [LAW, GUILD]


@pytest.mark.parametrize(
    ("html", "passed"),
    [
        ("<del><p>{}</p></del>", "struck-out line"),
        ("<ul><li><span style='TEXT-DECORATION: underline line-through'><b>{}</b></span>", "struck-out line"),
        (
            "<div style='text-decoration-line:line-through'><u style='text-decoration:none'>{}",
            "struck-out line",
        ),
        (
            "<style>div .c2 {{text-decoration: line-through}}</style><div><span class='c1 c2'>{}",
            "struck-out line",
        ),
        ("<div><s>Hi<div>{}</div>", "struck-out line"),
        ("<div>Round 2: <s>{}</s></div>", "struck-out line"),
        ("<table><tr><th>Round<th>Order<tr><td>2<td><s>{}</s></table>", "struck-out line"),
        ("<div style='display: none !important; display: block'><p>{}</div>", "hidden line"),
        ("<style>@media screen {{#a {{display:none}}}}</style><p id=a>{}", "hidden line"),
        ("<p hidden>{}", "hidden line"),
        ("<p style='visibility:hidden'>{}", "hidden line"),
        ("<p style='font-size:0px'>{}", "hidden line"),
        ("<p style='opacity:0.0'>{}", "hidden line"),
        ("<p style='max-height:0;overflow:hidden'>{}", "hidden line"),
        ("<p><font color='#ffffff'>{}", "hidden line"),
        ("<p style='color:transparent'>{}", "hidden line"),
        ("<p style='color:black;background-color:rgb(0, 0, 0)'>{}", "hidden line"),
        ("<div>The GM wrote:</div><blockquote>{}", "quoted"),
        ("<blockquote cite='mid:1'>{}", "quoted"),
        ("<blockquote style='border:none;border-left:solid #ccc 1.0pt;margin:0'>{}", "quoted"),
        ("<div class='gmail_quote'>{}</div>", "quoted"),
        ("<div style='border-left:1px solid #ccc'>{}</div>", "quoted"),
    ],
)
def test_what_is_struck_hidden_or_quoted_is_named_and_not_read(read, lines, mail, html, passed):
    made = mail(f"<div>{LAW}</div>{html.format(GUILD)}", "html")
    assert read(made) == [LAW]
    assert [line.passed for line in lines(made) if GUILD in line.text] == [passed]


@pytest.mark.parametrize(
    "html",
    [
        "<div style='font-size:0'><span style='font-size:14px'>{}</span></div>",
        "<style>.a {{display:none}} @media print {{p {{display:none}}}}</style><p class=a style='display:block'>{}",
        "<blockquote style='margin:0 0 0 40px;border:medium'><blockquote style='margin-left:40px'>{}",
        "<blockquote>{}</blockquote>",
        "<div style='border:1px solid black'>{}</div>",
        "<title>Disband unit 1</title><!-- Disband unit 2 -->{}<script>Disband unit 3</script>",
        "<div style='display:none'>&zwnj;&nbsp;</div>\u200b{}",
    ],
)
def test_what_is_shown_is_read(read, mail, html):
    assert read(mail(html.format(LAW), "html")) == [LAW]


@pytest.mark.parametrize(
    ("html", "second"),
    [
        ("<p>Realm action:</p><p>{}</p><p>{}</p>", REALM),
        ("<p>Realm action:<br>{}</p><p>{}</p>", ""),
        ("<p>Realm action:</p><ul><li>{}</li></ul><p>{}</p>", ""),
        ("<div>Realm action:<ol><li>{}<li>{}</ol></div>", REALM),
        ("Realm action:<br>{}<br><br>{}", ""),
        ("<ul><li>Realm action:<ul><li>{}</ul><li>{}</ul>", ""),
        ("<ul><li>Realm action:<li>{}<li>{}</ul>", REALM),
        ("<div>Realm action:<br></div><div>{}<br></div><div>{}<br></div>", REALM),
        (
            "<p class=MsoNormal>Realm action:<p class=MsoNormal>{}<p class=MsoNormal>&nbsp;<p class=MsoNormal>{}",
            "",
        ),
        ("<p>Realm action:<p>{}<p>&nbsp;<p>{}", ""),
    ],
)
def test_a_label_reaches_as_far_as_it_looks_to(read, mail, html, second):
    assert read(mail(html.format(LAW, GUILD), "html")) == [LAW + REALM, GUILD + second]


@pytest.mark.parametrize(
    ("rows", "orders"),
    [
        (
            f"<tr><td><p><b>Order</b></p><td>Who<td>Bid<td>Notes<tr><td><p>{LAW}</p><td>Dan<td>2 RP<td>At last"
            f"<tr><td>{GUILD}<td>Wirt<td>-<td>&nbsp;",
            [f"{LAW}, bid 2 RP, by Dan", GUILD],
        ),
        (
            f"<tr><th>Round<th>Type<th>Order<tr><td rowspan=2>2<td>Realm<td>{LAW}<tr><td>Domain action<td>{GUILD}",
            [f"{LAW}{REALM}, round 2", f"{GUILD}, round 2"],
        ),
        (f"<tr><td>Round 3<td>{LAW}<br>{GUILD}", [f"{LAW}, round 3", f"{GUILD}, round 3"]),
        (
            f"<tr><th>Order<th>Notes<tr><td>{LAW}<td>One<br>Two<tr><td>{GUILD}<br>{TEMPLE}<td>One<br>Two",
            [LAW, GUILD, TEMPLE],
        ),
        (f"<tr><td>1.<td>{LAW}<tr><td>2<td>{GUILD}", [LAW, GUILD]),
        (f"<tr><th>Regent<th>Order<tr><td>Wirt<td>{LAW}<tr><td>Bensien<td>{GUILD}", [LAW, "?"]),
        (f"<tr><th>#<th>Order<th>Condition<tr><td>1<td>{LAW}<td>only in spring", ["?"]),
    ],
)
def test_a_tables_columns_say_when_and_by_whom(read, mail, rows, orders):
    assert read(mail(f"<table>{rows}</table>", "html")) == orders


@pytest.mark.parametrize(
    "html",
    [
        "<div class=gmail_quote><div class=gmail_attr>---------- Forwarded message ---------<br>{}</div><br>{}",
        "<div class=protonmail_quote>------- Forwarded Message -------<br>{}<br><blockquote class=protonmail_quote type=cite>{}",
        "Begin forwarded message:<br><br><blockquote type=cite>{}</blockquote><blockquote type=cite>{}",
    ],
)
def test_a_forwarded_mail_is_no_quotation(read, mail, html):
    headers = "<b>From:</b> Bo &lt;bensien@example.org&gt;<br><b>Date:</b> Monday<br>"
    assert read(mail(html.format(headers, LAW), "html", sender="gm@example.org")) == [f"Bensien: {LAW}"]
