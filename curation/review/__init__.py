"""What people do about flags: raising one by hand, resolving it, and taking that back."""
