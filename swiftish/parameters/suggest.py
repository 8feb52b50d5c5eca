"""What goes on the bar, and how far the dimmed text runs."""

# Chosen, as they weigh a key saved against a glance wasted:
MARK_WEIGHT = 0.1  # of a mark against a word, for someone who is typing: it is one key anyway
SURE_WORD = 0.6  # the probability at which a second Space in flow adds the next word
AFTER_MARK = 0.0003  # a word straight after a mark is parted from it if it is this likely there, as `py` is not
LIKELY_START = 0.25  # a word that Space would not take opens a phrase if it is this likely, given the typed letters
PHRASE = 0.41  # a phrase runs on while the chance that all its added words are right is over this
FURTHER_WORD = 0.7  # and while each after the first is this likely
NEURAL_PHRASE = 0.5  # the same with the transformer, which has enough surer phrases to be choosy
RECALL = 0.6  # a message is recalled as far as this share of those that began so go on alike

# The log odds that a phrase's next token is right, in suggest/confidence.py:
PRIOR = 0.995  # the odds with no evidence either way
ODDS = 0.737  # the weight of the model's own log odds
BASE = 0.296  # of the base model's log probability
SUPPORT = 0.108  # of the user's counts of that token here
RIVALRY = 0.0665  # against it, of their counts of others
NEURAL_PRIOR = 1.28  # as PRIOR, with the transformer
NEURAL_ODDS = 0.864  # as ODDS
NEURAL_BASE = 0.0852  # as BASE
