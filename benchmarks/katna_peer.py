"""Katna's stills of a video, written to the current folder: `katna_peer.py COUNT VIDEO`, in Katna's own Python."""

import sys

from Katna.video import Video
from Katna.writer import KeyFrameDiskWriter

if __name__ == "__main__":
    Video().extract_video_keyframes(int(sys.argv[1]), sys.argv[2], KeyFrameDiskWriter("."))
