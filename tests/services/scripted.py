"""`fondly`, with a faces stage that misbehaves as each event's `ref` says. Worker processes import this too."""

import os
import signal
import time

from fondly import flow
from fondly.bus import delivery
from fondly.cli import main
from fondly.errors import BadFile, FondlyError
from fondly.events.work import PictureReady, StillsCut

delivery.PATIENCE = delivery.MOST_DELIVERIES = 3
flow.BY_EVENT[PictureReady] = flow.BY_NAME["faces"]._replace(function="tests.services.scripted:act")


def act(event, *, settings):
    """The ref lists an action for each call in turn, and the last is repeated."""
    item, actions = event.job.item, event.ref.split()
    earlier = len(list(settings.library.glob(f"{item}.call-*")))
    (settings.library / f"{item}.call-{time.time_ns()}").touch()
    match actions[min(earlier, len(actions) - 1)]:
        case "raise":
            raise RuntimeError("a bug")
        case "refuse":
            raise BadFile("damaged", "It is cut short.")
        case "block":
            raise FondlyError("A server is away.")
        case "crash":
            os._exit(9)
        case "kill-service":
            os.kill(os.getppid(), signal.SIGKILL)
            signal.pause()
        case "wait":
            while not (settings.library / f"{item}.go").exists():
                time.sleep(0.05)
    return [StillsCut(job=event.job, stills=(), model="scripted", remark=None)]


if __name__ == "__main__":
    main()
