"""The tuned constants, a module for each area. `make fit` derives them."""
