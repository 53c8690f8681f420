"""What players and their mail programs write around the orders."""

import re

GREETING = re.compile(
    r"(?:hi|hiya|hello|hey|dear|greetings|hail|howdy|good (?:morning|afternoon|evening|day)"
    r"|hallo|guten tag|bonjour|salut|hola|ciao|olá|hej|hoi)\b(?:\W+\w+){0,4}\W*|[gd]m[,:]",
    re.IGNORECASE,
)
SMALL_TALK = re.compile(
    r"[A-Z][a-z]+,|(?i:(?:sorry|apologies),? (?:for (?:the |being )|(?:that )?(?:this is|these are|i['’]?m) )"
    r"(?:so |a bit )?(?:late|delay)|hope (?:you|all)\b|(?:great|good|nice|fun) (?:turn|game|report)\b"
    r"|thanks for|thank you for|looking forward|see you|have a (?:good|great|nice)|happy \w+)"
    r"(?!.*(?i:\b(?:but|if|unless|instead|otherwise|not|bid|please)\b|n['’]t|\?))\D*"
)
"""The GM's name, or a pleasantry. It is one only if it names nothing in the game."""
PREAMBLE = re.compile(
    r"(?:(?:hi|hiya|hello|hey|dear)(?: \w+){0,2}[,!.] )?"
    r"(?:(?:here(?: are| is|['’]s)|these are) )?(?:(?:my|our|the|this|turn \d+|turn['’]s) )*"
    r"(?:orders|actions|turn)(?: (?:for|of|from|this) (?P<whose>[^:]{1,80}?)"
    r"(?:,? (?:for )?this (?:turn|month|season))?"
    r"| \d+| below| follow| are below)?[:.!]*"
    r"|(?:(?:hi|hiya|hello|hey|dear)(?: \w+){0,2}[,!.] )?(?:here(?: is|['’]s)|this is) what "
    r"(?P<doer>(?:(?!not|never)[^:]){1,80}?)"
    r"(?: does| do| will do|['’]ll do|(?: is| am| are|['’](?:m|re)) doing) this (?:turn|month|season)[:.!]*",
    re.IGNORECASE,
)
SIGN_OFF = re.compile(
    r"(?:(?:many )?thanks|thank you|thx|cheers|(?:best|kind|warm) (?:regards|wishes)|regards|all the best"
    r"|sincerely|(?:\w+ ){0,2}(?:grüßen?|gruß|groet(?:en)?|hälsningar|hilsen)|danke|cordialement|merci"
    r"|saludos|gracias|saluti|grazie)\b(?:\W+\w+){0,4}\W*|(?:best|yours)\W*|--|[~—] ?\w+",
    re.IGNORECASE,
)
FOOTER = re.compile(
    r"(?:sent from (?:my|mail|outlook|yahoo|proton)|sent with|get outlook for) .{1,80}"
    r"|(?:von meinem|envoyé de|enviado d|inviato da|verstuurd vanaf|skickat från|sendt fra).{1,30}",
    re.IGNORECASE,
)
RULE = re.compile(r"[\W_]+")
