"""Full-size screens that a ruleset describes: a regent's sheet, and a site with its lots."""
