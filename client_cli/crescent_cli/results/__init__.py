"""What is over: past races, leaderboards and profiles."""
