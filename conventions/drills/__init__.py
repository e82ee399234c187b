"""Practice exercises. Each is worked out from the system, and holds nothing but what it shows."""
