"""How the transformer's tokens become words, and are mixed in. predict/transformer/ has the formulas."""

# A spelling's claim on its first token
TEMPER = 0.7  # the power of the n-grams' probability: they are surer than they should be
OTHER_CASE = 0.12  # with a capital that the word does not usually have, or without one that it does
SHOUTED = 0.025  # in capitals throughout
UNFINISHED = 0.6  # if it needs more tokens, where one that is complete has 1
UNKNOWN = 1e-5  # the claim on every token of the words that the lexicon lacks

# The powers in the mixture
NEURAL = 0.5  # of the transformer's probability
HEDGED = 0.41  # of that, with some of the n-grams' added so that it cannot rule a word out
HEDGE = 0.1  # how much of the n-grams'
NGRAM = 0.15  # of the n-grams' probability
BASE = 0.09  # of the base model's, which divides
RARE = 1e-5  # added to the base model's
EARLY = 0.36  # moved from NEURAL to NGRAM at a message's first word; half of it at the second, and so on
