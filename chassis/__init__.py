"""What every service runs on. It knows nothing of orders.

Read `handlers`, `batch`, `consume`, `relay` and `calls`, in that order. The rest serves those five.
"""
