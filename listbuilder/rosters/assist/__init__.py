"""Help with the list: repair and fill inside the builder, and the page that generates."""
