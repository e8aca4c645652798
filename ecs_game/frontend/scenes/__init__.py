"""The scene stack, the `Shell` that scenes share, and the dialogs that screens build on."""
