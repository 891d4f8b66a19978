"""One video through the three stages, with the sound heard while the pictures are surveyed."""

import importlib
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import cached_property, partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from fondly.audio_features.listening import listen
from fondly.audio_features.whisper import load_ear
from fondly.errors import BadFile
from fondly.measures.tables import Sight, Sound
from fondly.media.video import VideoFacts, probe_video
from fondly.scoring.estimators import load_estimators
from fondly.scoring.judging import Judge
from fondly.scoring.stills import Cut, Wish, best_stills, paper_stills
from fondly.scoring.timeline import Timeline, best_timeline, paper_timeline
from fondly.video_features.survey import survey
from fondly.vision.detector import Detector, load_detector
from fondly.wiring import Ports

SURVEY_SHARE = 0.6  # of a video's time, for the progress bar
MOST_THREADS = 4  # frames are judged one at a time, so more would only wait

Progress = Callable[[float], None]


class Highlights(NamedTuple):
    timeline: Timeline
    sound: Sound
    cuts: Iterator[Cut]  # decoded as they are taken


class Highlighter:
    def __init__(self, ports: Ports, *, paper: bool) -> None:
        self._ports, self._settings, self._paper = ports, ports.settings, paper
        has_library = ports.settings.s3_url or (ports.settings.library / "store").is_dir()
        self._estimators = load_estimators(ports.store if has_library else None)

    @cached_property
    def _detector(self) -> Detector:
        return load_detector(self._settings)

    def find(self, path: Path, wish: Wish, progress: Progress) -> Highlights:
        open_file = partial(_open, path)
        with open_file() as file:
            facts = probe_video(file)
        sound, sight = self._measure(open_file, facts, lambda share: progress(share * SURVEY_SHARE))
        if self._paper:
            timeline = paper_timeline(sound, sight, self._estimators)
            return Highlights(timeline, sound, paper_stills(open_file, facts, sight, timeline, wish))
        timeline = best_timeline(sound, sight, self._estimators)
        judge = Judge(self._detector, self._ports.classifier)
        cuts = best_stills(
            *(open_file, facts, sight, timeline, judge, wish),
            threads=min(self._settings.workers, MOST_THREADS),
            progress=lambda share: progress(SURVEY_SHARE + share * (1 - SURVEY_SHARE)),
        )
        return Highlights(timeline, sound, cuts)

    def _measure(
        self, open_file: Callable[[], BinaryIO], facts: VideoFacts, progress: Progress
    ) -> tuple[Sound, Sight]:
        stopped = threading.Event()
        ear = None if self._paper else partial(load_ear, self._settings.models)

        def stop_if_asked(_: float) -> None:
            if stopped.is_set():
                raise CancelledError

        def hear() -> Sound:
            with open_file() as file:
                sound = listen(file, facts, ear, stop_if_asked)
            importlib.import_module("fondly.highlights.plot")  # slow, and this core is free now
            return sound

        with ThreadPoolExecutor(1) as pool, open_file() as file:
            hearing = pool.submit(hear)
            try:
                detector = None if self._paper else self._detector
                sight = survey(file, facts, detector, exact=self._paper, progress=progress)
                return hearing.result(), sight
            finally:
                stopped.set()


def _open(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise BadFile("unreadable", f"The file can't be read: {error.strerror}.") from None
