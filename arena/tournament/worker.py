"""What runs in a worker process."""

import gc
import logging
import os
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue

from arena.errors import ArenaError
from arena.system.cores import pinned_to_a_core
from arena.system.garbage import collect_seldom
from arena.system.interrupts import ignore_ctrl_c
from arena.system.process_pool import end_with_parent
from arena.tournament.batch import Batch, BatchPlayer, Plan
from arena.tournament.executor import in_chunks
from arena.tournament.worker_log import worker_log


@pinned_to_a_core()
def work(plan: Plan, pipe: Connection, handler: logging.Handler | None) -> None:
    """Play batches, and send back lists of games, log records, or an `ArenaError`."""
    ignore_ctrl_c()
    end_with_parent()
    gc.freeze()
    collect_seldom()
    log = worker_log(handler, pipe)
    batches: SimpleQueue[Batch | None] = SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, batches), daemon=True).start()
    player = BatchPlayer(plan)
    try:
        log.info("started as process %d", os.getpid())
        while (batch := batches.get()) is not None:
            log.info("playing games %d to %d", batch.fixtures[0].number, batch.fixtures[-1].number)
            for chunk in in_chunks(player.play(batch)):
                pipe.send(chunk)
    except ArenaError as error:
        pipe.send(error)
    except Exception:
        with suppress(OSError):
            log.error("failed:\n%s", traceback.format_exc())
    finally:
        player.close()


def _listen(pipe: Connection, batches: "SimpleQueue[Batch | None]") -> None:
    """Read batches, so that the main process never blocks, and exit when the pipe closes."""
    with suppress(EOFError, OSError):
        while True:
            batches.put(pipe.recv())
    os._exit(1)
