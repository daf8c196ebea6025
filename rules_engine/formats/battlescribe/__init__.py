"""BattleScribe XML and New Recruit JSON: game data and rosters."""
