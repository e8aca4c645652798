"""The Descent: a run through four regions of rooms, with a build of boons."""
