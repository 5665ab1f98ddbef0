"""Inventory: reserves all of an order's lines or none, then sells or releases them."""
