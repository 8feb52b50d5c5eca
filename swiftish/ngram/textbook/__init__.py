"""The lecture's raw algorithms, with no smoothing."""
