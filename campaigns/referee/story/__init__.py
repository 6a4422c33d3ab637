"""A campaign as a story: letters, proclamations, prepared events and contests."""
