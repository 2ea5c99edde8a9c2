"""The Curious Learner: the network that reads English and writes programs."""
