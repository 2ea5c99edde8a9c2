"""Teaching the learner a user's functions."""
