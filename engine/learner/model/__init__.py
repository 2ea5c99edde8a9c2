"""The learner in torch, for training and for CUDA."""
