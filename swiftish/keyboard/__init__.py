"""A keyboard for each text field: commands go in, and edits come out."""
