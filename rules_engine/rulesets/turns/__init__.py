"""The game that 9th and 11th edition share: turns of phases, command points and objectives."""
