"""What Swiftish knows of the user. No other code writes it."""
