"""“Test my list”: a roster played against another many times, computer against computer."""
