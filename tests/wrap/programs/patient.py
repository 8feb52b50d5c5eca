"""Swiftish, waiting longer for an echo or an answer, so that a busy machine does not turn a fix into a plain space."""

from swiftish.cli import main
from swiftish.wrap import line, typist

typist.ECHO_PATIENCE = typist.ANSWER_PATIENCE = 4
line.EXPIRY = 10
main()
