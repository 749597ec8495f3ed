"""Everything on disk: folders, TOML, saved games, settings, themes, rule sets and caches."""
