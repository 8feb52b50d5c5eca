"""How a typical sentence is chosen. These were set by reading its sentences: no loss measures them."""

# The next word, in suggest/mashing/rules.py:
REPEATS = (1.0, 0.7, 0.25, 0.03, 0.0)  # what is left of a word that would repeat 0, 1, ... 4 mashed tokens
TOO_SHORT = (0.0, 0.01, 0.08, 0.3, 0.6)  # what is left of a stop after 0, 1, ... 4 words
LONG_ENOUGH = 8  # words, after which each further one makes a stop likelier
IMPATIENCE = 1.5  # by this much
NO_PLACE_TO_STOP = 0.06  # but not a stop as unlikely as this, which it is after `the`
FAR_TOO_LONG = 25  # words, after which even that one is

# What speaks for the joint of two sentences, on the scale of their typicality, in splicing.py:
JOINT = 0.3  # that there is one, so the sentence is new
SHARED_WORD = 0.5  # each word that the two have in common before it
MOST_SHARED = 4  # up to so many
DISPLACED = -0.15  # each token by which it comes earlier or later in the other sentence
UNSHARED = -0.1  # each word before the shared ones, which may leave something to be finished
SMALL_WORDS = -0.7  # only two are shared, and they are like `in a`
SMALL_WORD = 0.004  # the share of all tokens that makes a word one of those
OTHER_SUBJECT = -0.8  # the first word of the one is nowhere before the joint in the other
STOCK_PHRASE = -0.4  # with no joint, each token by which a sentence is shorter than a splice may be

# The whole sentence, in planner.py. A token's fluency is ln(P(token | context) / P(token)).
SET_PHRASE = 0.5  # after the user's own start, a word this likely comes next whatever the sentence
MEAN_FLUENCY = 0.7  # the weight of its tokens' mean
WORST_FLUENCY = 0.25  # of the worst token's
ENDING_FLUENCY = 0.3  # of its stop's
TRANSFORMER = 0.8  # of the transformer's ln P per token
WORD_BONUS = 1.3  # ln of beam search's bonus for each word, without which the shortest sentence would win
