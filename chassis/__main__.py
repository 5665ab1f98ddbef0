"""`python -m chassis payments.service:PAYMENTS` runs one role, with no workbench."""

import sys
from pkgutil import resolve_name

import uvloop

from chassis.failure import Misconfigured
from chassis.runtime.process import serve
from chassis.settings import Settings

if len(sys.argv) != 2:
    sys.exit("usage: python -m chassis MODULE:ROLE")
try:
    uvloop.run(serve(resolve_name(sys.argv[1]), Settings()))
except Misconfigured as error:
    sys.exit(f"error: {error}")
