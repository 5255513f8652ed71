"""A match as a value: what changes it, and who sees what. Nothing here reads or sends."""
