"""Stand-ins for the payment provider and the carrier. Each commits to its own ledger, apart from the shop."""
