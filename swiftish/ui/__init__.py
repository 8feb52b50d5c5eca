"""The Textual front end. It holds no language logic.

`frame` is the keyboard on a screen; `app` adds messages to it, and `editor` a file. `terminal.run` runs either.
"""
