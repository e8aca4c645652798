"""What each learner knows, what to ask them next, and the records that teachers read."""
