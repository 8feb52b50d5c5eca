"""`make fit`: derives the constants in swiftish/parameters/ from text, on a stated split.

An area is a module here with the name of its module in swiftish/parameters/. It has:

    objective(split)   returns a function of no arguments: the loss under the constants as they then are. Lower is
                       better. It is called hundreds of times, so whatever no constant affects is worked out before.
    MECHANISMS         optional: for each mechanism, the values that switch it off
    LIMITS             optional: (least, most) for the constants that have any, such as shares
    FIXED              optional: the names that are chosen by hand, or that the loss does not depend on
"""
