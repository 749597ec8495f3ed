"""Kings in the Corner and Liverpool rummy in the terminal.

The public Python surface is `kcorner.__version__` and `kcorner.cli.main`. Every other module and
name is internal, and may change in any release.
"""

__all__ = ["__version__"]
__version__ = "0.1.0"
