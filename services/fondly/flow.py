"""Which stage takes which event. Both runners read this table and hold no product logic.

    file --> ingest --photo--> faces --> emotion --> selection
                    --video--> audio-features --> video-features --> scoring --stills--> selection

Ingest and selection write what they find to the ledger, and the dispatcher sends it on from there.
"""

import inspect
import pkgutil
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from fondly.events import work

if TYPE_CHECKING:
    from fondly.wiring import Ports

SLOWEST_BYTES_PER_SECOND = 200_000  # a deadline grows by the time that a file takes at this rate


class Stage(NamedTuple):
    name: str
    takes: tuple[type[work.Work], ...]
    function: str  # imported when first called; its keyword parameters name the ports that it is given
    seconds: float = 120  # the deadline for a small file
    slow: bool = False  # has workers of its own, so that a long video holds up no photo

    def deadline(self, size: int) -> float:
        return self.seconds + size / SLOWEST_BYTES_PER_SECOND

    def call(self, event: work.Work, ports: "Ports") -> Sequence[work.Work]:
        function = pkgutil.resolve_name(self.function)
        _, *needs = inspect.signature(function).parameters
        follow_ups: Sequence[work.Work] = function(event, **{name: getattr(ports, name) for name in needs})
        return follow_ups


STAGES = (
    Stage("ingest", (work.FileFound,), "fondly.ingest.stage:ingest"),
    Stage("audio-features", (work.VideoReady,), "fondly.audio_features.stage:measure_sound", 600, slow=True),
    Stage(
        "video-features", (work.SoundMeasured,), "fondly.video_features.stage:measure_sight", 600, slow=True
    ),
    Stage("scoring", (work.VideoMeasured,), "fondly.scoring.stage:cut_stills", 600, slow=True),
    Stage("faces", (work.PictureReady,), "fondly.faces.stage:find_faces"),
    Stage("emotion", (work.FacesFound,), "fondly.emotion.stage:read_expressions"),
    Stage(
        "selection", (work.PictureAnalyzed, work.StillsCut, work.WorkFailed), "fondly.selection.stage:record"
    ),
)
BY_NAME = {stage.name: stage for stage in STAGES}
BY_EVENT = {event: stage for stage in STAGES for event in stage.takes}
