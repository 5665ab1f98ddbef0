"""Payments: charges an order once, and refunds it once if it is cancelled."""
