"""What a Liverpool table shows."""
