"""The multiplier's networks in torch, for training and for CUDA."""
