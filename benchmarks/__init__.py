"""Speed as ratios to a baseline measured in the same run. See docs/speed.md."""
