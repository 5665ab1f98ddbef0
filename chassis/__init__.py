"""What every service runs on. It knows nothing of orders.

Six files hold the patterns: `unit_of_work`, `inbox`, `outbox`, `calls`, `timers` and `dead_letters`.
A service's author imports `handlers`, `role`, `rows` and `tables`.
"""

import os

# An event carries only `traceparent`. OpenTelemetry would fail on import for a propagator that is not installed.
os.environ.pop("OTEL_PROPAGATORS", None)
