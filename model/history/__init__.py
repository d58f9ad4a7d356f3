"""Testing a study against historical data."""
