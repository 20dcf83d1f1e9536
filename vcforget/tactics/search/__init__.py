"""Unaided search for a proof or a witness. Nothing here is trusted: the kernel checks it all."""
