"""From a request to an answer, in plain Python: queries, routes, matches and their wording."""
