"""`arena final`: a knockout among the best of a run, as a show for a projector."""
