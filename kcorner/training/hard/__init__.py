"""Learning the weights of Liverpool's `hard`, from deals played by the real rules."""
