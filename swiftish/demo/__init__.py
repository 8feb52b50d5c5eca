"""Throwaway profiles, and the personas that fill them."""
