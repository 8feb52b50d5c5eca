"""A reader for each format.

Each has `recognises(part)`, which looks only at the file's start, and `entries(part)`, which yields an `Entry` for
each message and a `Skip` for each thing that is none. A file that is not whole raises `Unreadable`.
Each chat's entries come in the order that they were written.
"""
