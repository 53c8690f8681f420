"""What a player's sentence, which is no order itself, says of the orders around it."""

import re
from collections.abc import Collection
from enum import StrEnum

from demesne.model.names import fold


class Remark(StrEnum):
    """Each completes "Line 3 ..."."""

    CONDITION = "sets a condition"
    QUESTION = "asks a question"
    PLAN = "speaks of plans for later"
    HEARSAY = "gives someone else's words"
    INTRODUCTION = "introduces it in words that were not understood"
    CONTINUATION = "may be more of the letter. Put a long letter in quotation marks"
    LETTER = 'may open a letter. Write "Letter to" and the name, with the words in quotation marks'
    WITHDRAWAL = "may take it back"
    CORRECTION = "corrects an earlier order, which may have to be removed"
    REPLACEMENT = "replaces an earlier mail, whose orders may have to be removed"


def _any(*patterns: str) -> re.Pattern[str]:
    """For folded text, in which "don't" is "dont"."""
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


_ORDERS = r"(?:orders?|actions?|moves?)"
_MAIL = r"(?:e ?mails?|mails?|messages?|orders|set|list|version)"
_THIS = (
    r"(?:this|these)(?! (?:turn|round|month|season|year|time|week|weekend|morning|evening|game|campaign"
    r"|late|is late|\w+day)s?\b)"
)
_POINTS_DOWN = _any(_THIS, "following", "follows", "below", "next (?:one|two|three|order|orders)")
_POINTS_UP = _any(_THIS, "that", "those", "it", "them", "above", "last one")
_UNFINISHED = re.compile(r"\b(?:to|of|then|would|could|might|should|like|about|i|we|do|says?|said|wrote)$")

_IF = (
    r"if|unless|in case|in the event|provided|providing|assuming|as long as|so long as|depending"
    r"|otherwise|else|failing that|alternatively|on condition"
)
_CONDITION = _any(_IF, r"^(?:when|once|should|after|until|or|either)", "fallback|contingency|plan b|backup")
_OPENS_CONDITION = re.compile(rf"(?:(?:but|and|or|only|just) )*(?:{_IF}|should (?!be|have|i\b|we\b))\b")
_RESTRICTION = _any(rf"only (?:do \w+ (?:one )?)?(?:{_IF}|when)", r"^(?:but )?(?:unless|not if|provided)")
_POLITENESS = _any(
    r"if (?:thats?|its?|this|these) (?:is |are )?(?:ok|okay|alright|all right|fine|late|not too late)",
    r"if (?:you (?:please|dont mind|would|could|can|have (?:any )?questions|need)|i may|possible)",
    r"(?:sorry|apologies|let me know|tell me|shout|ask) if|if .* (?:let me know|tell me|shout|just ask)",
    r"as (?:you )?(?:asked|requested|promised|discussed)|(?:as|like) i said|you asked for",
    r"(?:after|on) (?:\w+ ){0,3}(?:thought|thinking|deliberation|reflection|delay)|once (?:again|more)",
    r"(?:see|talk to) you \w+(?: \w+)?|(?:i|we)(?: would|d) like|(?:i|we) want",
)
_LATER = (
    r"(?:next|following|future|later|another) (?:turn|season|year|time)s?|later|turn after"
    r"|future|eventually|some ?day|long term"
)
_PLAN = _any(
    _LATER,
    r"thinking (?:of|about)|considering|toying|tempted|maybe|perhaps|might|possibly|ideas?|drafts?|tentative",
    r"provisional|hypothetical(?:ly)?|for example|examples?|wish ?list|options?|not (?:yet|final|sure)",
    r"not (?:real |actual |my )?orders|(?:last|previous) turns?",
)
_OPENS_PLAN = re.compile(rf"(?:(?:and|then|for|my|some|plans?|in|the) )*(?:{_PLAN.pattern})")
_NEXT_TURNS_ORDERS = _any(rf"{_ORDERS} for (?:the )?next turn", rf"next turns {_ORDERS}")
_HEARSAY = _any(
    r"says|said|wrote|writes|wants|wanted|suggest(?:s|ed)|propose[sd]|demand(?:s|ed)|advise[sd]|asks|asked",
    r"told|tells|sent me|intercepted|overheard|according to|rumou?rs?|(?:his|her|their) (?:orders|plans?)",
)
_QUESTION = _any(
    r"costs?|how (?:much|many|long)|odds|chances?|allowed|legal|possible|afford|would(?! you)",
    r"(?:can|could|should|may|shall) (?:i|we)|wondering|question",
)
_SUPPOSING = _any(r"what (?:happens |would happen )?if|(?:what|how) about$|suppose|supposing")
_NEGATION = _any("not|dont|wont|never|no longer|cant|cannot|against")

_DROP = (
    r"(?:forget(?: about)?|scrap|scratch|cancel|ignore|disregard|strike|drop|skip|undo|withdraw|retract"
    r"|delete|remove|nix|postpone|hold(?: off(?: on| with)?)?|wait (?:on|with)|leave out|never ?mind"
    r"|(?:dont|do not) (?:actually |really )?(?:do|queue|run|send|process|bother with))"
)
_COMMAND = (
    r"^(?:(?:p ?s|sorry|please|actually|no|wait|oh|oops|ok|okay|hmm+|just|and|but|so|also|lets|better|edit"
    r"|(?:can|could) you|you can|(?:i|we)(?:ll| will| want to|d like to)|on second thoughts?) )*"
)
_DROPS = re.compile(rf"{_COMMAND}{_DROP}\b(?P<what>.*)")
_FORBIDS = re.compile(rf"{_COMMAND}(?:dont|do not) (?!forget|worry)(?P<what>.+)")
_AN_ORDER = re.compile(
    rf" ?(?:please|yet|for now)?$| (?:that|this|it|those|these|them|all|everything|both|what i)\b"
    rf"|.*\b(?:{_ORDERS}|ones?|above|below|following|(?<!ley )line|last)\b|(?: no| number)? \d$"
)
_WITHDRAWAL = _any(
    r"(?:just|only) (?:kidding|joking|asking|an idea|a thought|a question)|^jk|changed? my mind",
    r"^(?:actually|wait|oh|hmm+) (?:no|not|dont)$|^no wait|second thoughts?|^(?:but |maybe )?not (?:yet|now)",
    r"take (?:that|it|this|those) back|i (?:told \w+|said) no|^i (?:refused|declined)$",
    r"(?:that|those|these|above) (?:\w+ )?(?:is|are|was|were) (?:not|just|only|for) (?:an? |my )?"
    r"(?:orders?|ideas?|plans?|examples?|drafts?|next turn|later)",
    r"thats (?:not an order|for next turn|for later)|not (?:an order|orders) yet",
    r"(?:not|wont be) (?:doing|going to do) (?:that|this|it)|wont do (?:that|this|it)",
)
_CORRECTION = _any(
    r"^(?:\w+ ){0,2}(?:correction|amendment)|instead$|^instead(?! of)|make (?:it|that) \d|make (?:it|that)$",
    r"i meant(?! to)|should (?:read|have been)|change of plans?",
    rf"(?:change|replace|swap|amend|correct|instead of|in place of) (?:that|(?:\w+ ){{0,3}}{_ORDERS})",
)
_REPLACEMENT = _any(
    rf"(?:{_DROP}|replaces?|supersedes?|overrides?|instead of) (?:all )?(?:of )?(?:my|the) "
    rf"(?:last|previous|earlier|first|other|old|original) {_MAIL}",
    r"(?:revised|updated|corrected|amended|replacement) orders",
)
_GIVES_ORDERS = _any(
    _ORDERS,
    r"(?:this|my|our|the) (?:turn|season|month)s?|here (?:goes|we go|you go|it is|they are)|as follows",
    r"(?:i|we)(?:ll|m|re| will| shall| am| are)? (?:\w+ ){0,2}(?:do|doing)|do the following",
)
_PLAIN_WORDS = set(
    "a actual additionally again all also and anyway are as at be business but case definitely domain "
    "economy economic diplomacy diplomatic espionage event final finally first follow following for free "
    "further gm go hello here heres hi holdings home in is it its last lastly list magic main meanwhile "
    "military more my navy next north south east west now of ok okay on other our plan please plus ps real "
    "realm regardless rest right s second so sorry spending stuff taxes thanks the then these things third "
    "this to trade troops turn usual war well army armies way we i building construction late".split()
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_CLAUSE_END = re.compile(r"[.!?,;:()]|\s[-–—]+\s")


def _plain(text: str) -> str:
    return " ".join(_POLITENESS.sub("", fold(re.sub("['’]", "", text))).split())


def _clauses(text: str) -> list[str]:
    return [fold(re.sub("['’]", "", clause)) for clause in _CLAUSE_END.split(text) if clause.strip()]


def introduction(text: str, is_first: bool) -> Remark | None:
    """Why the orders below the text may not be meant. `is_first` if no order stands above it."""
    text = text.rstrip(" *_)")
    sentences = _SENTENCE_END.split(text)
    if text.endswith(":"):
        # Before any other, "my orders for next turn" are those of the turn about to be played.
        words = _plain(sentences[-1])
        return _doubt(_NEXT_TURNS_ORDERS.sub("", words) if is_first else words)
    return next(filter(None, map(_looks_ahead, sentences[-2:])), None)


def _doubt(words: str) -> Remark | None:
    kinds = {
        _CONDITION: Remark.CONDITION,
        _PLAN: Remark.PLAN,
        _HEARSAY: Remark.HEARSAY,
        _QUESTION: Remark.QUESTION,
        _SUPPOSING: Remark.QUESTION,
    }
    words = re.sub(r"\b(?:in )?(?:any case|either way)\b", "", words)
    return next((remark for pattern, remark in kinds.items() if pattern.search(words)), None)


def _looks_ahead(sentence: str) -> Remark | None:
    words, is_open = _plain(sentence), not re.search(r"(?<!\.)[.!?]$", sentence)
    points = bool(_POINTS_DOWN.search(words) or (is_open and _UNFINISHED.search(words)))
    if _SUPPOSING.search(words) and (is_open or points or len(words.split()) < 5):
        return Remark.QUESTION
    if sentence.endswith("?"):
        return Remark.QUESTION if points and _QUESTION.search(words) else None
    if points:
        return _doubt(words)
    if _OPENS_CONDITION.match(words) and len(_clauses(sentence)) == 1:
        return Remark.CONDITION
    return Remark.PLAN if is_open and _OPENS_PLAN.match(words) and len(words.split()) < 7 else None


def is_lead_in(text: str, names: Collection[str]) -> bool:
    """Whether it does no more than announce orders, perhaps by their subject, such as one of the `names`."""
    words = _plain(_SENTENCE_END.split(text)[-1])
    if _GIVES_ORDERS.search(words):
        return not _NEGATION.search(_plain(" ".join(_clauses(text)[-1:])))
    return all(word in _PLAIN_WORDS or word in names or word.isdigit() for word in words.split())


def afterthought(text: str) -> Remark | None:
    """What a sentence right below an order makes of it, short of taking it back."""
    words = _plain(text)
    if _RESTRICTION.search(words):
        return Remark.CONDITION
    if text.rstrip(" )").endswith("?") and _QUESTION.search(words) and _POINTS_UP.search(words):
        return Remark.QUESTION
    return None


def second_thought(text: str, subjects: Collection[str]) -> Remark | None:
    """`subjects` are words that can stand for an order, as in "scrap the muster"."""
    clauses = _clauses(text)
    if any(map(_REPLACEMENT.search, clauses)):
        return Remark.REPLACEMENT
    if any(map(_CORRECTION.search, clauses)):
        return Remark.CORRECTION
    for clause in clauses:
        dropped = _DROPS.match(clause)
        if dropped and _AN_ORDER.match(dropped["what"]):
            return Remark.WITHDRAWAL
        if (named := dropped or _FORBIDS.match(clause)) and set(named["what"].split()) & set(subjects):
            return Remark.WITHDRAWAL
    whole = " ".join(clauses)
    return Remark.WITHDRAWAL if any(map(_WITHDRAWAL.search, [whole, *clauses])) else None
