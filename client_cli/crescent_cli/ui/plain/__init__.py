"""Line by line, for pipes and screen readers."""
