"""Maps for battles on screen: the ready-made ones, random ones, and those that people draw."""
