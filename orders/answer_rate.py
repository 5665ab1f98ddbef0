"""How fast waiting orders are being answered, as far as Orders' own table shows.

Answers show what the saga can do only while orders queue for them. On a quiet stack they show how fast orders
arrive, and in an outage there are none. In both cases the rate is unknown.
"""

from datetime import datetime, timedelta
from statistics import median_low

from sqlalchemy import Connection, select

from orders.tables import orders

LATELY = timedelta(seconds=10)
FEWEST_ANSWERS, MOST_ANSWERS = 10, 500
SLOWEST_RATE = (FEWEST_ANSWERS - 1) / LATELY.total_seconds()  # A slower one is unknown.
SHORTEST_SPAN = timedelta(seconds=2)  # Answers come in batches, so a shorter span shows no rate.
QUEUED = timedelta(seconds=3)  # An order that waited this long for its answer was in a queue.


def answers_per_second(db: Connection, now: datetime) -> float | None:
    latest = select(orders.c.placed_at, orders.c.answered_at).where(orders.c.answered_at > now - LATELY)
    answers = db.execute(latest.order_by(orders.c.answered_at.desc()).limit(MOST_ANSWERS)).all()
    if len(answers) < FEWEST_ANSWERS:
        return None
    span: timedelta = answers[0].answered_at - answers[-1].answered_at
    usual_wait = median_low(answer.answered_at - answer.placed_at for answer in answers)
    if span < SHORTEST_SPAN or usual_wait < QUEUED:
        return None
    return (len(answers) - 1) / span.total_seconds()
