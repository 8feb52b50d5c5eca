"""What goes on the bar, and how far the dimmed text runs."""

MARK_WEIGHT = 0.1  # of a mark against a word, for someone who is typing: it is one key anyway
SURE_WORD = 0.6  # the probability at which a second Space in flow adds the next word
PHRASE = 0.5  # a phrase runs on while the joint probability of its added words is over this
NEURAL_PHRASE = 0.5  # the same, where the transformer has had a say
RECALL = 0.6  # a message is recalled as far as this share of those that began so go on alike
