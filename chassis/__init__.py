"""What every service runs on. It knows nothing of orders.

Six files hold the patterns: `unit_of_work`, `inbox`, `outbox`, `calls`, `timers` and `dead_letters`.
A service's author imports `handlers`, `role`, `rows` and `tables`.
"""
