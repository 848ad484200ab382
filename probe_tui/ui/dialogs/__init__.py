"""The modal screens: forms, choices and the help."""
