"""Exit statuses, besides 0 for done and 2 for wrong usage."""

REFUSED = 1
WAITING_FOR_RULING = 3
