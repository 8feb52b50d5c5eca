"""How the transformer's tokens become words, and are mixed in. predict/transformer/ has the formulas."""

# A spelling's claim on its first token
TEMPER = 0.717  # the power of the n-grams' probability: they are surer than they should be
OTHER_CASE = 0.0592  # with a capital that the word does not usually have, or without one that it does
SHOUTED = 0.025  # in capitals throughout
UNFINISHED = 0.316  # if it needs more tokens, where one that is complete has 1
UNKNOWN = 9.58e-06  # the claim on every token of the words that the lexicon lacks

# The powers in the mixture
NEURAL = 0.472  # of the transformer's probability
HEDGED = 0.415  # of that, with some of the n-grams' added so that it cannot rule a word out
HEDGE = 0.134  # how much of the n-grams'
NGRAM = 0.09  # of the n-grams' probability
PERSONAL = 0.0678  # of that over the base model's
RARE = 1.53e-05  # added to the base model's
EARLY = 0.403  # moved from NEURAL to NGRAM at a message's first word; half of it at the second, and so on

# Chosen, as the loss does not see them
HABIT_CONTEXT = 3  # a habit is what the user has written after the same so many tokens
HABIT_USES = 1.5  # more often than this
HABIT_LEAD = 1.2  # it stays first, by this factor
DOUBTFUL = 0.015  # a second pass is for the tokens that each put this much of the candidates' probability in doubt
WORTH_A_PASS = 0.08  # once together they put this much. Both trade time for exactness
