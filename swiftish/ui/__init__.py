"""The Textual front end. It holds no language logic.

assembly     which parts make the message app, and which the editor
app          turns each key into a `Stroke`, offers it to the parts and then to the text box, and draws
parts/       one feature each; they reach the app only by `messages`
widgets/     what is on the main screen; screens/ has what covers it
opening      gets the models ready behind the first frame
terminal     runs an app; `reader` and `internals` bring it the keys
"""
