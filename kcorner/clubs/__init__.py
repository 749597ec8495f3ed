"""Friends at one table: their invitations, the lobby, and who is present."""
