"""What can come of running a stage once, and what follows from it. Both runners apply this."""

import traceback
from collections.abc import Sequence
from typing import Literal, NamedTuple

from fondly.errors import BadFile, Code, MissingObject, as_fondly_error
from fondly.events.work import Work, WorkFailed
from fondly.flow import BY_EVENT
from fondly.wiring import Ports

LONGEST_DELAY_SECONDS = 60.0
TRIES = {"crashed": 3, "timed_out": 2}  # more than one, as the machine may be at fault and not the file


class Done(NamedTuple):
    events: Sequence[Work]


class Setback(NamedTuple):
    """`blocked` is no fault of the file, such as a full disk, so the file never fails for it."""

    kind: Literal["error", "crashed", "timed_out", "blocked"]
    reason: str  # fit to show: it holds no secret
    trace: str = ""


def run_stage(event: Work, ports: Ports) -> Done | Setback:
    try:
        return Done(BY_EVENT[type(event)].call(event, ports))
    except BadFile as error:
        return _failed(event, error.code, error.reason)
    except MissingObject as error:
        if str(error).startswith(event.job.scratch("")):
            return Done(())  # a repeat of a job that is recorded and swept
        return _failed(event, "unreadable", "The stored copy is missing.")
    except MemoryError:
        return Setback("crashed", "There was not enough memory to read it.")
    except Exception as error:
        if blocked := as_fondly_error(error):
            return Setback("blocked", str(blocked))
        return Setback("error", f"It kept failing with {type(error).__name__}.", traceback.format_exc())


def after_setback(event: Work, setback: Setback, tries: int, *, patience: int) -> Done | float:
    """Gives the file up, or returns the seconds to wait. `patience` is the tries that a plain error gets."""
    hopeless = tries >= TRIES.get(setback.kind, patience)
    if setback.kind == "blocked" or not hopeless or isinstance(event, WorkFailed):
        return min(0.25 * 2.0 ** min(tries, 16), LONGEST_DELAY_SECONDS)
    return _failed(event, "gave_up" if setback.kind == "error" else setback.kind, setback.reason)


def _failed(event: Work, code: Code, reason: str) -> Done:
    return Done([WorkFailed(job=event.job, stage=BY_EVENT[type(event)].name, code=code, reason=reason)])
