"""Those who only listen: the saga runs without them."""
