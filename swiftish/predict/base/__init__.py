"""The base model: a table and, for English, the student that corrects it."""
