"""From a model and a context to the bar. Nothing here changes anything."""
