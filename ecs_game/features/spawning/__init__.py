"""Making entities from prototypes, at once or after a delay."""
