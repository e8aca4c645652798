"""The curriculum: skills as content, and the questions and pictures that are made from them."""
