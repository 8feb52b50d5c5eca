"""Reading someone's wishes from their typing, in keyboard/habits.py. Chosen: no text shows them."""

BENEFIT_OF_DOUBT = 10  # completions that count as kept before any is made
MOST_CAUTION = 10_000  # for someone who takes every one back
RELIANCE = 0.25  # the share of keys saved that only picking gives
ENOUGH_TEXT = 40  # over so many characters at least
ENOUGH_PICKS = 5  # in one message, which shows the same before there is any history
