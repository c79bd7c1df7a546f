"""`arena review`: where a bot loses points, by the expert's estimate."""
