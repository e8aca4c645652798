"""Bodies that turn, stack and are joined, in the same pymunk space as `Body`."""
