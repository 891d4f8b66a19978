"""`VideoMeasured` to `StillsCut`."""

from functools import cache

from fondly import keys
from fondly.events.results import Still
from fondly.events.work import StillsCut, VideoMeasured, Work
from fondly.measures.tables import Sight, Sound
from fondly.media.video import probe_video
from fondly.ports.classifier import Classifier
from fondly.ports.store import Store
from fondly.scoring.estimators import load_estimators
from fondly.scoring.judging import Judge
from fondly.scoring.stills import NOTHING_TO_SEE, Wish, best_stills
from fondly.scoring.timeline import best_timeline
from fondly.settings import Settings
from fondly.vision.detector import load_detector

_detector = cache(load_detector)


def cut_stills(
    event: VideoMeasured, *, store: Store, settings: Settings, classifier: Classifier
) -> list[Work]:
    video, estimators = event.job.item, load_estimators(store)
    sound, sight = Sound.from_bytes(store.get(event.sound_key)), Sight.from_bytes(store.get(event.sight_key))
    timeline = best_timeline(sound, sight, estimators)
    store.put(keys.timeline(video), timeline.to_json())
    with store.open(event.ref) as file:
        facts = probe_video(file)
    stills, judge = [], Judge(_detector(settings), classifier)
    for cut in best_stills(lambda: store.open(event.ref), facts, sight, timeline, judge, Wish()):
        store.put(key := keys.still(video, cut.seconds), cut.jpeg)
        figures = {name: getattr(cut, name) for name in ("seconds", "score", "partying", "interest")}
        stills.append(Still(key=key, reasons=cut.cues, **figures))
    model = "+".join(filter(None, [sound.model, *(estimator.name for estimator in estimators)]))
    remark = (sound.remark or None) if stills else NOTHING_TO_SEE
    return [StillsCut(job=event.job, stills=tuple(stills), model=model, remark=remark)]
