"""What covers the main screen for a while. Each is imported on first use."""
