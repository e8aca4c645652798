"""The ground as a grid of cells, and the tiles that block them."""
