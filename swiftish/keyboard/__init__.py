"""The bar, and what each key does: text around the cursor and a key in, an edit out."""
