"""Cheapest ways across the map. A ruleset says what each step costs."""

from demesne.routes.search import Search, StepCost, adjacency, cheapest_path, components, islands, steps_from

__all__ = ["Search", "StepCost", "adjacency", "cheapest_path", "components", "islands", "steps_from"]
