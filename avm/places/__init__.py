"""Brazil's place names, and which of them a model covers."""
