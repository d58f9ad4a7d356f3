"""The views of historical data."""
