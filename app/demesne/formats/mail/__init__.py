"""Players' mail and chat, read as a person would see it."""
