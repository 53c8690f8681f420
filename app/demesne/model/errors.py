"""The one exception that is meant for the user's eyes."""


class Refusal(Exception):
    """Something cannot be done. The message names the cause, and nothing has changed."""
