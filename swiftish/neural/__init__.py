"""The optional transformer: text in, probabilities of the tokens that may follow out.

For a front end, all safe to import without the `neural` extra:

    catalogue.SIZES                      the models on offer by name; catalogue.DEFAULT is the usual one
    catalogue.active()                   the installed size that gets used, or None
    install.describe(size)               one line: what would be fetched, from where, and how large it is
    install.install(size, source, progress)
                                         fetch, convert and check; blocks, calls `progress(step, fraction)`,
                                         and fails with a SwiftishError. The caller turns the setting on.
    catalogue.remove(size)

`convert` builds the ONNX graph. `model` answers questions: `prompt` says what it reads, and `runner` runs that
over a key-value cache. `worker` keeps it off the UI thread.
"""
