"""The keyboard over another program.

    terminal -> keys -> typist ----------> program
                          |  \\                |
              keyboard <- link  line <- screen |
                          |               ^    v
    terminal <---------- bar ------> reserved_row

`session` joins them. The keyboard has a process of its own (`service`), so that the program never waits for it.
"""
