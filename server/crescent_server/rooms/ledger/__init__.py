"""What is stored outside the logs."""
