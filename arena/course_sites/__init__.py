"""The layouts in which course sites hand out a class's work, one module for each site."""
