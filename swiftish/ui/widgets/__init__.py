"""What stands on the main screen. A widget draws what it is shown, and reports a click by a message."""
