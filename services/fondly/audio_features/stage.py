"""`VideoReady` to `SoundMeasured`."""

from fondly.audio_features.listening import listen
from fondly.audio_features.whisper import load_ear
from fondly.events.work import SoundMeasured, VideoReady, Work
from fondly.measures.tables import sound_key
from fondly.media.video import probe_video
from fondly.ports.store import Store
from fondly.settings import Settings


def measure_sound(event: VideoReady, *, store: Store, settings: Settings) -> list[Work]:
    with store.open(event.ref) as file:
        sound = listen(file, probe_video(file), lambda: load_ear(settings.models))
    key = sound_key(event.job.item)
    store.put(key, sound.to_bytes())
    return [SoundMeasured(job=event.job, ref=event.ref, sound_key=key)]
