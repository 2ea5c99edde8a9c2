"""Training, calibrating and measuring the Curious Learner."""
