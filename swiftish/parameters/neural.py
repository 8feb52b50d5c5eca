"""How the transformer's tokens become words, and are mixed in. predict/transformer/ has the formulas."""

# A spelling's claim on its first token
TEMPER = 0.717  # the power of the n-grams' probability: they are surer than they should be
OTHER_CASE = 0.0592  # with a capital that the word does not usually have, or without one that it does
SHOUTED = 0.025  # in capitals throughout
UNFINISHED = 0.316  # if it needs more tokens, where one that is complete has 1
UNKNOWN = 1.13e-05  # the claim on every token of the words that the lexicon lacks

# The powers in the mixture
NEURAL = 0.465  # of the transformer's probability
HEDGED = 0.415  # of that, with some of the n-grams' added so that it cannot rule a word out
HEDGE = 0.15  # how much of the n-grams'
NGRAM = 0.06  # of the n-grams' probability
PERSONAL = 0.09  # of that over the base model's
RARE = 1e-5  # added to the base model's
EARLY = 0.403  # moved from NEURAL to NGRAM at a message's first word; half of it at the second, and so on
