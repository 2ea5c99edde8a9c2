"""What all networks share: storage, export and devices."""
