"""Reports for players, the public and the GM: what each says, and the forms that it is sent in."""
