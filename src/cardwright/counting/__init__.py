"""The counting prover: it carries weighted states through a script, and merges equal ones."""
