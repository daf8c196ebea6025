"""Army lists as text: `parsing` finds their shape, `matching` fits it to data, `writing` prints."""
