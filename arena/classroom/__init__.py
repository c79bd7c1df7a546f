"""A league's database: its members, versions, hand-ins and runs, and all of its SQL."""
