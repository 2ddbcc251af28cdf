"""The duel as a PettingZoo environment. `manakit_duel.aec` has its public names."""
