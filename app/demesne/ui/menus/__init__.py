"""The commands of each menu, and their controls on the toolbars.

A dialog that needs many modules is imported when it is opened, so that the map does not wait for it.
"""
