"""Making tables: estimating, pruning, mixing, and the file formats of other tools."""
