"""The scoring stage: how promising each second of a video is, and the stills cut from the best ones."""
