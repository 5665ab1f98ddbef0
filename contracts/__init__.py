"""What services agree on: the envelope, the events and the values in them."""
