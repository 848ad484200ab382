"""One module for each kind of example. Each gives None if the table is not of its kind."""
