"""Training the two networks of Liverpool's `expert`, by self-play on a compact table.

An *actor* is a seat that plays by the networks being trained. Each *round* plays some deals, which
leave samples of the actors' decisions and of players' hands, and then fits the networks to them.
"""
