"""Orders: takes an order, and alone decides whether it is confirmed or cancelled."""
