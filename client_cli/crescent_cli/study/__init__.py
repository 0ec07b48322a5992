"""Getting better: the lesson, replays and reviews."""
