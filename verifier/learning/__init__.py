"""The algorithms of the learning side of the theorem. `verifier.learn` is their API."""
