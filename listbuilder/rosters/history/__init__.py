"""A roster's earlier versions, and the comparison of any two rosters."""
