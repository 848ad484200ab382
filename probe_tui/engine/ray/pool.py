"""The pool of workers: it hands out calls, and replaces a worker that dies."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from msgspec.structs import replace

from probe_tui.config.model_config import ModelConfig
from probe_tui.engine.ray.cluster import LOCAL, connected
from probe_tui.engine.ray.shares import GPU_DEVICES, Machine, Shares, ask_for, share_out
from probe_tui.engine.ray.worker import Loaded, Worker, WorkerReply
from probe_tui.protocol.commands import Progress, Status, Warned
from probe_tui.util.errors import ProbeError, first_line
from probe_tui.util.numbers import counted

T = TypeVar("T")
MOST_DEATHS = 3
"""A call that has had this many workers die on it is given up."""
SECONDS_BEFORE_WARNING = 120


class WorkersDied(ProbeError):
    def __init__(self, doing: str) -> None:
        super().__init__(
            f"{MOST_DEATHS} workers in turn died {doing}.", "If memory ran out, use fewer --workers."
        )


@dataclass
class WorkerCall(Generic[T]):
    """A call of one of Worker's methods, and in time its reply."""

    doing: str
    """For messages, such as `on row 3`."""
    method: Callable[..., T]
    arguments: tuple[Any, ...] = ()
    deaths: int = 0
    reply: WorkerReply | None = None


@contextmanager
def open_pool(
    address: str, workers: int | None, models: ModelConfig, notify: Callable[[Status], None]
) -> Iterator["WorkerPool"]:
    with connected(address):
        import ray

        offers = [node["Resources"] for node in ray.nodes() if node["Alive"]]
        machines = [Machine(int(offer.get("CPU", 0)), int(offer.get("GPU", 0))) for offer in offers]
        if address == LOCAL:
            shares = share_out(machines, workers, use_gpus=models.device in GPU_DEVICES)
        else:
            shares = ask_for(machines, workers, models.device)
        if not any(machine.cores >= shares.cores and machine.gpus >= shares.gpus for machine in machines):
            lacking = "GPU" if shares.gpus else "core"
            notify(Warned(f"The cluster has no {lacking} for a worker. The run waits for it to grow."))
        with closing(WorkerPool(shares, models, notify)) as pool:
            pool.start()
            yield pool


class WorkerPool:
    loaded: Loaded
    """Known once it has started."""

    def __init__(self, shares: Shares, models: ModelConfig, notify: Callable[[Status], None]) -> None:
        self.size = shares.workers
        # Each worker counts for itself.
        models = replace(models, max_judge_requests=models.max_judge_requests // shares.workers)
        self._shares, self._models, self._notify = shares, models, notify
        self._queue = deque[WorkerCall[Any]]()
        self._idle = deque[Any]()
        self._busy: dict[Any, tuple[Any, WorkerCall[Any]]] = {}
        """The actor and its call, by the reference to its reply."""
        self._warned: set[str] = set()

    def start(self) -> None:
        """Returns when one worker has the model. The others join in as they become ready."""
        self._notify(Progress("ray", f"Loading the model in {counted(self.size, 'worker')}", 0.0))
        for _ in range(self.size):
            self._add_worker()
        while not self._idle:
            if not self._collect(SECONDS_BEFORE_WARNING):
                self._warn("No worker is ready yet. They may be downloading, or the cluster may be full.")
        self._notify(Progress("ray", None))

    def close(self) -> None:
        import ray

        for actor in (*self._idle, *(actor for actor, _ in self._busy.values())):
            ray.kill(actor)

    def submit(
        self, doing: str, method: Callable[..., T], *arguments: Any, first: bool = False
    ) -> WorkerCall[T]:
        """`method` is one of Worker's. Calls are handed out only while some result is awaited."""
        call = WorkerCall(doing, method, arguments)
        self._queue.appendleft(call) if first else self._queue.append(call)
        return call

    def result(self, call: WorkerCall[T]) -> T:
        while call.reply is None:
            self._hand_out()
            self._collect(None)
        self._hand_out()
        if call.reply.error is not None:
            raise call.reply.error
        return cast(T, call.reply.value)

    def _add_worker(self, deaths: int = 0) -> None:
        import ray

        actor_class = ray.remote(num_cpus=self._shares.cores, num_gpus=self._shares.gpus)(Worker)
        self._load(actor_class.remote(self._models, str(Path.cwd())), deaths)

    def _load(self, actor: Any, deaths: int = 0) -> None:
        self._send(actor, WorkerCall("while loading the model", Worker.load, deaths=deaths))

    def _hand_out(self) -> None:
        while self._idle and self._queue:
            self._send(self._idle.popleft(), self._queue.popleft())

    def _send(self, actor: Any, call: WorkerCall[Any]) -> None:
        self._busy[actor.perform.remote(call.method, *call.arguments)] = actor, call

    def _collect(self, timeout: float | None) -> bool:
        """Takes in one reply or one death, unless time runs out first."""
        import ray
        from ray.exceptions import RayError

        ready, _ = ray.wait(list(self._busy), timeout=timeout)
        if not ready:
            return False
        actor, call = self._busy.pop(ready[0])
        try:
            reply: WorkerReply = ray.get(ready[0])
        except RayError as error:
            ray.kill(actor)  # it may only be out of reach, and still hold its share
            self._replace(call, error)
            return True
        self._idle.append(actor)
        call.reply = reply
        for notice in reply.notices:
            if isinstance(notice, Warned):
                self._warn(notice.text)
            else:
                self._notify(notice)
        if call.method is Worker.load:
            self._check_loaded(reply)
        return True

    def _check_loaded(self, reply: WorkerReply) -> None:
        if reply.error is not None:
            raise reply.error
        loaded: Loaded = reply.value
        self.loaded = getattr(self, "loaded", loaded)
        if loaded.info.key != self.loaded.info.key:
            raise ProbeError(
                f"Two workers have different versions of {loaded.info.name}.",
                "Give every machine the same files, or name a --revision.",
            )

    def _replace(self, call: WorkerCall[Any], error: Exception) -> None:
        call.deaths += 1
        if call.method is Worker.load:
            if call.deaths == MOST_DEATHS:
                raise ProbeError(
                    f"Workers keep dying {call.doing}: {first_line(error)}.",
                    "Check that every machine has probe-tui, and memory for its --workers.",
                ) from error
            self._add_worker(call.deaths)
            return
        self._warn(f"A worker died {call.doing}. Another takes its place.")
        if call.deaths == MOST_DEATHS:
            call.reply = WorkerReply(None, WorkersDied(call.doing), [])
        else:
            self._queue.appendleft(call)
        # Idle workers may have died with it, and the call must not be blamed for those.
        while self._idle:
            self._load(self._idle.popleft())
        self._add_worker()

    def _warn(self, text: str) -> None:
        if text not in self._warned:  # every worker has the same to say
            self._warned.add(text)
            self._notify(Warned(text))
