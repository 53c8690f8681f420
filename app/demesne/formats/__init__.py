"""Maps, tables and written orders, in and out."""
