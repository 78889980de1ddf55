"""The front end for C."""
