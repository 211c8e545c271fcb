"""The boards on which a solution is tried, with one module for each problem.

A board here is a flat string with "." for an empty cell. Each module has `boards`, which makes
them, `GROUPS`, which names the groups that a result reports on, and `group_of`.
"""
