"""What the keyboard has saved the user, and what it has learned of them."""
