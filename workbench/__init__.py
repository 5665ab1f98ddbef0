"""The `saga` command. The only package that sees more than one service."""

import gc

gc.set_threshold(200_000)  # Imports and checkers make many objects and few cycles.
