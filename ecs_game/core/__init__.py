"""The world, the schedule and everything that makes a run repeatable. Private."""
