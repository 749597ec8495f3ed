"""The pages around the table, which serve both games."""
