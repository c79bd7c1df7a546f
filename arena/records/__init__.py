"""Plain values that every part shares: hand-ins, roles, faults and the outcomes of games."""
