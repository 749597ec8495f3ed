"""Learning the weights of Liverpool's `expert`, from deals on a compact table."""
