"""How the base model is adapted to the user. predict/mixing.py has the formulas."""

# Words that the base model lacks
OWN_WORDS = 0.00448  # the marginal probability that they share
OWN_PRIOR = 1170.0  # with so many more that have not been seen

# Unigram rescaling by all that the user has written
HABIT_PRIOR = 6260.0  # tokens over which a word's expected count is taken
HABIT_FLOOR = 0.000119  # added to that count
HABIT_POWER = 0.6

# The cache: the last few hundred tokens
CACHE_PRIOR = 174.0  # as for habits
CACHE_FLOOR = 1.26e-05
CACHE_POWER = 0.353
CACHE_SHARE = 0.054  # the most that the cache's own distribution is given
CACHE_STRENGTH = 4.49  # the weight of tokens at which it is given half of that
CACHE_SHORT_AGE = 45.0  # tokens in which most of a token's weight falls by a factor of e
CACHE_LONG_AGE = 200.0  # and in which the rest does
CACHE_LONG_WEIGHT = 0.0822  # that rest, where the first part is 1
CACHE_STUTTER_AGE = 6.37  # a word is seldom said again within so many tokens

# The user's bigrams, while they write
PAIR_STRENGTH = 18.0  # the weight that stays with the shorter context
PAIR_TRUST = 0.405  # how much of a count of one is kept, at most
PAIR_PLAUSIBLE = 3.4e-05  # the probability, from the shorter context, at which half of that is
PAIR_MOST = 0.521  # the largest share that they can take
PAIR_WHEN_NEW = 23.0  # added to the weight of one that was just written
PAIR_HALF_AGE = 52.5  # tokens after which half of that is left

# Their longer n-grams
PHRASE_STRENGTH = 0.25  # as for bigrams
PHRASE_TRUST = 0.386
PHRASE_PLAUSIBLE = 0.0452
PHRASE_MOST = 0.498
NAME_TRUST = 0.148  # for a capitalised word after another: a name or title seen once is likely to be seen again

# The screen, or the rest of an edited file
SURROUNDINGS_PRIOR = 2000.0  # as for habits
SURROUNDINGS_FLOOR = 3.73e-05
SURROUNDINGS_POWER = 0.598
SURROUNDINGS_WEIGHT = 0.405  # of one of its n-grams, where one of the user's has 1
SURROUNDINGS_ADDRESSED = 0.307  # the share of a message's first word that goes to the names that open its lines
SURROUNDINGS_LINE_AGE = 1.03  # lines in which such a name's weight falls by a factor of e

# Without the cache, as when Space is mashed. These keep closer to what was written, or sentences would splice.
HABITUAL_PAIR_STRENGTH = 1.5
HABITUAL_PAIR_DISCOUNT = 0.8  # taken off each count
HABITUAL_PHRASE_STRENGTH = 0.5
HABITUAL_PHRASE_DISCOUNT = 0.7
