"""What the stored games show: ratings, standings and checks."""
