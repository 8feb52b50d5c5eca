"""Space's decision about a word. fitting/spelling.py says what they are fitted to."""

# The chance of each kind of slip, at one place in a word and with one letter: spelling/error_model.py
DROP = 0.000254  # a letter is left out
DROP_LAST = 0.000264  # the word's last letter is
DROP_DOUBLE = 0.0716  # one of a double letter is
DROP_APOSTROPHE = 0.1  # an apostrophe is
ADD = 3.84e-05  # any letter is added
ADD_NEIGHBOUR = 9.55e-05  # one whose key touches the last or the next
ADD_VOWEL = 2.86e-05  # a vowel
ADD_DOUBLE = 0.0032  # the last one again
CHANGE = 1.9e-06  # any letter is hit for another
CHANGE_BESIDE = 0.000288  # one beside it on the keyboard
CHANGE_ABOVE = 1.07e-05  # one in the next row
CHANGE_VOWEL = 0.000319  # a vowel for a vowel
SWAP = 0.00526  # two letters change places
SWAP_APART = 8.04e-05  # three are out of order
BY_EAR = 4.28e-06  # several stand for others that people often confuse with them
FIRST_LETTER = 0.11  # how much rarer a slip is there
ANOTHER = 2.4  # how much likelier one slip in a word makes the next
LEARNED = 0.0348  # the weight of a slip's rate in the list of misspellings
LEARNED_POWER = 1.31  # and the power that it is raised to

# Other ways from a word to what was typed: spelling/readings.py
STOPPED = 0.04  # the user stops early, and leaves the rest to Space
STOPPED_AT_LAST = 0.03  # with one letter to go
STOPPED_AFTER_SLIP = 0.0015  # with a slip in what they typed
NO_ACCENT = 0.1  # accents are left off, or spelled out
STRAY_ACCENT = 0.001  # one is typed by mistake
MISSED_SPACE = 0.001  # after a small, common word
MISSED_OTHER_SPACE = 5.52e-06  # after another word, where they were probably joined on purpose
LETTER_FOR_SPACE = 0.0002  # a key above the space bar is hit for it
CAPITAL_ADDED = 0.04  # a plain word is typed with a capital
CAPITAL_DROPPED = 0.08  # a name is typed without one
SHOUTED = 0.003  # a word is typed in capitals out of the blue
OTHER_NAME = 0.14  # a name that is nearly another is often just another
SEEN_ONCE = 0.003  # one use of a new word hardly shows that a similar string is wrong
FROM_WORD_LIST = 0.553  # nor does a word's being on the word list
POSSESSIVE = 0.02  # a noun has 's
LISTED = 15.0  # how much likelier a misspelling is if it is on the list
LISTED_LEAST = 0.002  # and the least chance that it then has
SOUNDS_ALIKE = 3.0  # how much likelier several slips are if they keep the word's sound
AFFIX_BY_CHANCE = 0.01  # how much rarer they are if they happen to make a regular form of the word, or a compound
UNCALLED_FOR = 0.218  # a corrected word has at least this much of the room that the context leaves for unknown ones
RARE_POWER = 0.234  # how much more often rare words are misspelled

# The chance that a string which the base model lacks is meant: predict/unknown/model.py
WRITTEN = 1.0  # the weight of its share of English text
SUSPICION = 15.2  # a string of five letters is a misspelling until it is so many times as frequent as slips explain
SUSPICION_GROWTH = 1.93  # with each further letter: only short strings lie next to a common word by chance
IN_DICTIONARY = 5e-08  # a word in SCOWL's size 60, however much it looks like a slip
IN_LARGE_DICTIONARY = 1.9e-08  # in its size 70
IN_HUGE_DICTIONARY = 6.81e-10  # in its sizes 80 and 95
JARGON = 1.48e-07  # a name that one list of programmers' words has
JARGON_POWER = 2.21  # how that grows with more lists
SHORTHAND = 0.0002  # one of the short forms that people type on purpose
UNLISTED = 0.0113  # the share of words that are on no list, and look like words
LETTERS_POWER = 1.01  # how far the letter model is believed about them
ARBITRARY = 0.001  # the share that are codes and the like, where any letter is as good as another
AFFIXED = 5.06e-05  # a derivative such as unmute, beside its stem
COMPOUND = 0.00392  # two words joined, beside their chance of meeting at random
SHORT_COMPOUND = 0.0174  # the same if one has three letters: many a slip can be read so
TINY_COMPOUND = 0.0123  # or two, in technical text: userns
TAGGED = 0.000195  # a word with one letter before or after it, in technical text: nbytes
TECHNICAL_ODDS = 0.0953  # that a message is technical, before any word of it
TECHNICAL_POWER = 1.4  # how far its words are believed about that
TECHNICAL_JARGON = 36.4  # how much commoner jargon is there
TECHNICAL_COINAGE = 42.3  # and compounds, derivatives and codes

# What the context and the capitals add to that: spelling/literal.py
ROOM_POWER = 1.0  # how far the context is believed about how much it leaves for such strings
NAME = 1.46  # it has a capital inside a sentence
OPENING_NAME = 0.372  # or at the start of one
UNLISTED_NAME = 1.08  # how many more of those are on no list
IN_CAPITALS = 0.552  # it is all in capitals, and the words before it are not
MISSPELLING = 0.0548  # it is on the list of misspellings
UNCAPITALISED = 0.354  # a name or acronym of the base model is typed in lower case on purpose
STRETCHED = 0.01  # sooo, beside its plain word
TRIPLED = 0.00076  # the same with just one letter more than a double: it may be a slip
DRAWLED = 0.003  # heyy
CLIPPED = 0.12  # goin
INFLECTED = 0.2  # another form of one of the user's own words
SHORTENED = 0.0005  # a word is cut short on purpose, before punctuation

# What a change must outweigh: spelling/decision.py
HARM = 0.479  # to correct a right word of five letters, where fixing a typo gains 1
HARM_BY_LENGTH = 0.613  # times this for each further letter
HARM_TO_NAME = 19.1  # times this if it has a capital
HARM_TO_SURNAME = 100.0  # and times this if it also follows a name
HARM_BY_COMPLETION = 0.3  # to complete a right word, after a pause
HARM_IN_FLOW = 20.0  # and in flow
STOPPED_IN_FLOW = 0.01  # how much rarer stopping early is in flow
DOUBT = 1.2  # to make a typo into another wrong word

# Chosen, not fitted: predict/unknown/model.py
UNKNOWN_SHARE = 0.02  # of English words, those that the base model lacks
CONTENT_WORD = 1e-4  # being commoner than this brings a word no more derivatives
MOST_SUSPICION = 3000  # odds; even the commonest misspelling is sometimes meant
OTHER_SCRIPT = 1e-5  # nothing is known of such words but those that the user has written
ACCENTED = 1e-7  # nor much of words with accents, which nobody types by chance in English
RAREST = 0.15  # in other languages: an unlisted word's chance, beside that of the base model's median word
OPENS_FOREIGN = 1.5e-3  # the chance that a message opens in another language
INTO_FOREIGN = 3e-4  # that the next word goes into one
OUT_OF_FOREIGN = 0.05  # and out of it

# Chosen, not fitted: spelling/
COMMON_NOUN = 5e-5  # the base model has the possessive of any noun with a larger share
WITHOUT_LIST = 2.0  # in other languages, the kinds' rates must stand for the speller's errors too
ORDINARY = 1e-5  # the share of a word that is misspelled as often as the rates say
EVERYDAY = 1e-5  # odd capitals on a rarer word than this may be meant
RARE_NAME = 3e-6  # a rarer name that programmers' lists have is a command or a package too: perl, debian
OBVIOUS = 100  # a margin, out of context, that no English context would overturn
FOLLOWING_MOST = 300.0  # the most that the words after a reading can count for or against it
BORNE_OUT = 10  # nor a prediction, once the margin has been multiplied by how well the word fits its neighbours
CAPITAL_CAUTION = 100  # how much more either must be if the string has a capital
PRONOUN_CAUTION = 5  # how much more evidence an `i` needs from the n-grams alone than from a prediction
SMALL_WORD = 5e-4  # the share of a word that hardly goes into compounds
FAR_FETCHED = 1e-4  # beside the best completion: no slot is better than one with such a word
FAR_COMMONER = 10  # than `fuer` must `für` be, if the base model has both
ESTABLISHED = 3  # uses, before a word of the user's own can explain another
HIDDEN_SLIP = 0.3  # a hidden word costs less than an offered typo, so a slip need only be this likely
