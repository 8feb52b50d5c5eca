"""How likely a word is to be typed as some string, and so what Space should do."""
