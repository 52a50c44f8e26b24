"""The keys of the results. They share a slot, so that one script can count a game in them all."""

from kamchatka.server.store.keys import tag_of

_TAG = tag_of("results")

# A stream of every result, and of every player to forget, in the one order in which they count.
LEDGER = f"{_TAG}ledger:results"

# The tally is worked out from the ledger. No backup holds it.
TALLY_KIND = "tally"
# The number of the last entry that is in the tally, and a mark that no other write has.
CURSOR = f"{_TAG}tally:cursor"
# The ids of the games that have been counted.
COUNTED = f"{_TAG}tally:games"
FORGOTTEN = f"{_TAG}tally:forgotten"
RECORDS = f"{_TAG}tally:records"
PLAYED = f"{_TAG}tally:played"
# Each of these is a pair: for people, and for programs. Players by `mu`, negated.
LADDERS = f"{_TAG}tally:people", f"{_TAG}tally:programs"
# `ENTRY GAME` of the rated games, by when they ended.
RATED = f"{_TAG}tally:rated-people", f"{_TAG}tally:rated-programs"

TALLY = (CURSOR, COUNTED, FORGOTTEN, RECORDS, PLAYED, *LADDERS, *RATED)
