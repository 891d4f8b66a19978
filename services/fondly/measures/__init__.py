"""What is measured in each second of a video, and how it passes between the video stages."""
