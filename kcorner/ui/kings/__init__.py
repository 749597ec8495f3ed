"""The screens of Kings."""
