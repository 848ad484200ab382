"""One module for each command, named after it. Heavy imports happen inside the call."""
