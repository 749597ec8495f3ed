"""The screens of Liverpool."""
