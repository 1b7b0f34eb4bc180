"""How large things may get. Each limit holds on both stores."""

MAX_TEAMS = 2_048
MAX_ROUNDS = 64
MAX_GAMES = 10_000
MAX_TABLE = 2_048
# Tables changed at once in a round under way: their games and the round must fit in one transaction.
MAX_RESEATED = 90
# Pauses, resumes and extensions in one round whose games are called. Every hand reads them.
MAX_CLOCK_CHANGES = 200
MAX_RULINGS = 10_000
MAX_MEMBERS = MAX_TEAMS
# An import commits the season and the root of every night in one transaction.
MAX_NIGHTS = 90
MAX_SEASON_BYTES = 350_000
# With singles, and those that were cancelled or refused.
MAX_SIGNUPS = 6_000
# Sign-ups that are pending or on the waiting list.
MAX_WAITING = 500
MAX_SIGNUPS_A_MINUTE = 300
# Above any team's id, which is the id of its sign-up if it was typed, and within any client's integer.
# They are random, so that after a backup is restored, no old link opens somebody else's sign-up.
SIGNUP_IDS = range(10**9, 2**31)
MAX_STAFF = 100
MAX_HANDS = 100
MAX_LOG_ENTRIES = 500
# Officials can always make this many, even in a full log.
OFFICIALS_ENTRIES = 50
MAX_GAME_BYTES = 350_000
MAX_IMPORT_MB = 4
MAX_IMPORT_BYTES = MAX_IMPORT_MB * 1024 * 1024
MAX_NAME = 80
MAX_CONTACT = 200
MAX_ENTRY_ID = 64
MAX_NOTES = 10
MAX_NOTE = 600
MAX_REASON = 500
MAX_LINK = 400
MAX_CENTS = 100_000_000
MAX_SECONDS = 86_400
MAX_POINTS = 1_000_000
