"""The public functions. Import them from `verifier`."""
