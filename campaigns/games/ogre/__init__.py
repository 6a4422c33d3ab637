"""Ogre, with the Battlefields supplement."""
