"""Leaves out the doctests that need the neural extra. Ignoring import errors instead would hide broken test files."""

from importlib.util import find_spec

collect_ignore = [] if find_spec("onnxruntime") else ["swiftish/neural"]
