"""The commands of each menu, and their controls on the toolbars."""
