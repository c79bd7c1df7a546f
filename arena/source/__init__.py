"""Reads Python source and notebooks, without running them."""
