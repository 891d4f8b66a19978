"""The video features stage: how steady, sharp, well lit and peopled each second of a video is."""
