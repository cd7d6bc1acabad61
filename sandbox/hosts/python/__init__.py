"""The Python host. It imports little, since it starts often and a student's file may hide a module."""
