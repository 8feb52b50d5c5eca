"""The optional transformer: text in, probabilities of the tokens that may follow out.

For a front end, all quick to import, and safe without the `neural` extra:

    catalogue.on_offer()       the ModelSpec to offer, with its `megabytes` and `gain`; None if one is installed
                               or none can run here
    catalogue.obstacle()       why none can run here, or None
    catalogue.MODELS, .installed(), .active(), .remove(spec)
    download.Download(spec, on_change)
                               installs it in the background: `status`, `finished`, `failure`, `cancel()`

`install` has `hub` fetch the published files, `convert` build an ONNX graph, and `compact` make it fit to share.
`model` answers requests: `prompt` says what it reads, and `runner` runs that over a key-value cache.
`scheduler` decides which request comes next, and keeps the work off the keys' thread.
"""
