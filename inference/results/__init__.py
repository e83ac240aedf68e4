"""What is handed in: result files, statistics, training sheets and disclosure records."""
