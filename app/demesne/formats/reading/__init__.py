"""Reading a line of orders in its writer's own words."""
