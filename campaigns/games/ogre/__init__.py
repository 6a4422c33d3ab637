"""Ogre, with the Battlefields supplement. docs/games/ogre.md maps each rule to its module."""
