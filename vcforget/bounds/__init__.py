"""`width` and its relatives. They import no prover."""
