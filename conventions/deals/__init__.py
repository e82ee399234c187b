"""Real hands against a system: dealing them, bidding them, checking calls and solving contracts."""
