"""The features that an app is put together from. `part` says what one can do."""
