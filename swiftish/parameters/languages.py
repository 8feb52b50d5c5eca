"""Telling which of several languages is being written. predict/base/multilingual.py has the formulas."""

SWITCH_IN_SENTENCE = 0.002  # the chance that the language is chosen afresh before a word
SWITCH_AT_STOP = 0.02  # and before a sentence
SWITCH_AT_MESSAGE = 0.3  # and before a message
SWITCH_UNANNOUNCED = 0.0001  # the same for the word being predicted: lower, so that letters must call for it
UNLISTED = 1e-7  # added to a word's frequency in each language, so that a rare word tells little
STRAY_HABIT = 0.002  # what is left, at least, of a word that the user has written in another language than this
QUOTED = 0.03  # of a word's frequency in its own language: one that is rarer than that in this one is only quoted here
CALLED_FOR = 30  # times the best word of this language must such a word score, to be offered
