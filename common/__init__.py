"""What every layer needs: refusals, the write lock and the activity log."""
