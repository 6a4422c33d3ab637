"""The games and their referee. Nothing here knows Discord or draws a picture."""
