"""How the base model is adapted to the user. predict/mixing.py has the formulas."""

# Words that the base model lacks
OWN_WORDS = 0.01  # the marginal probability that they share
OWN_PRIOR = 500.0  # with so many more that have not been seen

# Unigram rescaling by all that the user has written
HABIT_PRIOR = 4200.0  # tokens over which a word's expected count is taken
HABIT_FLOOR = 4e-4  # added to that count
HABIT_POWER = 0.6

# The cache: the last few hundred tokens
CACHE_PRIOR = 116.0  # as for habits
CACHE_FLOOR = 1e-4
CACHE_POWER = 0.32
CACHE_SHARE = 0.036  # the most that the cache's own distribution is given
CACHE_STRENGTH = 8.0  # the weight of tokens at which it is given half of that
CACHE_SHORT_AGE = 30.0  # tokens in which most of a token's weight falls by a factor of e
CACHE_LONG_AGE = 200.0  # and in which the rest does
CACHE_LONG_WEIGHT = 0.12  # that rest, where the first part is 1
CACHE_STUTTER_AGE = 5.0  # a word is seldom said again within so many tokens

# The user's bigrams, while they write
PAIR_STRENGTH = 12.0  # the weight that stays with the shorter context
PAIR_TRUST = 0.27  # how much of a count of one is kept, at most
PAIR_PLAUSIBLE = 2e-4  # the probability, from the shorter context, at which half of that is
PAIR_MOST = 0.73  # the largest share that they can take
PAIR_WHEN_NEW = 23.0  # added to the weight of one that was just written
PAIR_HALF_AGE = 300.0  # tokens after which half of that is left

# Their longer n-grams
PHRASE_STRENGTH = 0.25  # as for bigrams
PHRASE_TRUST = 0.46
PHRASE_PLAUSIBLE = 0.034
PHRASE_MOST = 0.63
NAME_TRUST = 0.5  # for a capitalised word after another: a name or title seen once is likely to be seen again

# The screen, or the rest of an edited file
SURROUNDINGS_PRIOR = 2000.0  # as for habits
SURROUNDINGS_FLOOR = 1e-3
SURROUNDINGS_POWER = 0.3
SURROUNDINGS_ADDRESSED = 0.1  # the share of a message's first word that goes to the names that open its lines
SURROUNDINGS_LINE_AGE = 6.0  # lines in which such a name's weight falls by a factor of e

# Without the cache, as when Space is mashed. These keep closer to what was written, or sentences would splice.
HABITUAL_PAIR_STRENGTH = 1.5
HABITUAL_PAIR_TRUST = 0.27
HABITUAL_PAIR_PLAUSIBLE = 6e-4
HABITUAL_PHRASE_STRENGTH = 0.5
HABITUAL_PHRASE_TRUST = 0.5
HABITUAL_PHRASE_PLAUSIBLE = 1e-3
