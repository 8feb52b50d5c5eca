"""Every measured figure of Swiftish. `python -m benchmarks --help` says how to run them."""
