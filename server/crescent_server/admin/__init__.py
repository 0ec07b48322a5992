"""`crescent-admin`: works on the store directly, so servers may keep running."""
