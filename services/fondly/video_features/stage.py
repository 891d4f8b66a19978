"""`SoundMeasured` to `VideoMeasured`."""

from functools import cache

from fondly.events.work import SoundMeasured, VideoMeasured, Work
from fondly.measures.tables import sight_key
from fondly.media.video import probe_video
from fondly.ports.store import Store
from fondly.settings import Settings
from fondly.video_features.survey import survey
from fondly.vision.detector import load_detector

_detector = cache(load_detector)


def measure_sight(event: SoundMeasured, *, store: Store, settings: Settings) -> list[Work]:
    with store.open(event.ref) as file:
        sight = survey(file, probe_video(file), _detector(settings))
    key = sight_key(event.job.item)
    store.put(key, sight.to_bytes())
    return [VideoMeasured(job=event.job, ref=event.ref, sound_key=event.sound_key, sight_key=key)]
