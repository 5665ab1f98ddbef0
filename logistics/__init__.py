"""Logistics: books a delivery slot, splits a confirmed order into parcels, and sends them."""
