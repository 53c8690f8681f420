"""What regents agree with each other."""
