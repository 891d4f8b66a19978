"""The audio features stage: how loud each second of a video is, and whether it holds laughter."""
