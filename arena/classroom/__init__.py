"""A league's students, members, hand-ins and runs, and all the SQL of its database."""
