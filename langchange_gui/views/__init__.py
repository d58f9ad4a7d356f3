"""The views' widgets. To add one, subclass `View` and give it a record in `catalogue`."""
