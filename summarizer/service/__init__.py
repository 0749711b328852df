"""The operations on stored data that the command line, the admin site and the tasks share."""
