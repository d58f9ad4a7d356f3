"""Questions about a study that go beyond one trajectory."""
