"""What all networks share: storage, export, devices and resumable training."""
