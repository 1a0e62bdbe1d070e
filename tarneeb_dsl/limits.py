"""The stated limits of the language. Each is far above what a real game needs."""

INTEGER = 1_000_000_000
FILE_BYTES = 1_000_000
NESTING = 200
EXTENDS_DEPTH = 50
SEATS = 12
SYMBOLS = 63
CASES = 60
STATE_SLOTS = 20_000
MOVES = 20_000
PROGRAM_SIZE = 300_000
LOOP_ROUNDS = 1_000
STEPS_PER_MOVE = 100_000
EXPRESSION_STEPS = 20_000_000
MOVE_STEPS = 10_000_000
"""The likely steps of one move: about half a second on the interpreter."""
HANDBOOK_MOVE_STEPS = 2_000_000
"""The same for `handbook`, which plays sample deals."""
SEARCHED_MOVE_STEPS = 1_000_000
"""The same, without the advice, for `verify`, `diff` and `cases`, which make very many moves."""
STRANGERS_MOVE_STEPS = 1_000_000
STRANGERS_WORST_MOVE_STEPS = 10_000_000
MISTAKES = 50
