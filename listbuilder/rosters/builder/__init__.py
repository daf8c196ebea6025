"""The army builder: one screen, whose parts are drawn again after each edit."""
