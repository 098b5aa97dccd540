"""Documents and their editions: reading them, finding quotes, comparing them."""
