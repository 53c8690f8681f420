from importlib import import_module

from demesne.cli.application import app
from demesne.cli.dispatching import COMMANDS


def test_each_command_is_listed_under_the_module_that_registers_it():
    for module in COMMANDS:
        import_module(f"demesne.cli.{module}")
    registered = {(one.callback.__module__, one.name) for one in app.registered_commands}
    assert registered == {(f"demesne.cli.{module}", name) for module in COMMANDS for name in COMMANDS[module]}
