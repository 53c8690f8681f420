"""The exceptions that are meant for the user's eyes."""


class Refusal(Exception):
    """Something cannot be done. The message names the cause, and nothing has changed."""


class Withheld(Refusal):
    """A file is there, but the system will not give it up just now."""
