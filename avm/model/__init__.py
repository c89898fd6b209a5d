"""The model file, and what evaluates it. Nothing here fits anything: see `avm.training`."""
