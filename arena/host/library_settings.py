"""The settings of Python and its libraries that bots commonly change, and how to put them back."""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

SavedState = dict[object, Any]


class _Setting(NamedTuple):
    module: str
    get: Callable[[Any], object]
    set: Callable[[Any, Any], object]


def _functions(module: str, getter: str, setter: str) -> _Setting:
    return _Setting(module, lambda m: getattr(m, getter)(), lambda m, old: getattr(m, setter)(old))


def _list(module: str, name: str) -> _Setting:
    return _Setting(
        module,
        lambda m: list(getattr(m, name)),
        lambda m, old: getattr(m, name).__setitem__(slice(None), old),
    )


def _set_environment(os: Any, old: dict[Any, Any]) -> None:
    os.environ.clear()
    os.environ.update((os.fsdecode(name), os.fsdecode(value)) for name, value in old.items())


def _decimal_context(decimal: Any) -> object:
    context = decimal.getcontext()
    return context.prec, context.rounding


def _thread_stack_size(thread: Any) -> object:
    size = thread.stack_size()  # Asking also sets it to the default.
    thread.stack_size(size)
    return size


_SETTINGS = (
    _functions("sys", "getrecursionlimit", "setrecursionlimit"),
    _functions("sys", "gettrace", "settrace"),
    _functions("sys", "getprofile", "setprofile"),
    _functions("os", "getcwd", "chdir"),
    _functions("torch", "get_default_dtype", "set_default_dtype"),
    _functions("torch", "is_grad_enabled", "set_grad_enabled"),
    _list("sys", "path"),
    _list("sys", "meta_path"),
    _list("warnings", "filters"),
    # Copying `_data` is 30 times as fast as copying `os.environ`.
    _Setting("os", lambda os: dict(os.environ._data), _set_environment),
    _Setting("gc", lambda gc: gc.isenabled(), lambda gc, on: gc.enable() if on else gc.disable()),
    _Setting("gc", lambda gc: gc.get_threshold(), lambda gc, old: gc.set_threshold(*old)),
    _Setting("_thread", _thread_stack_size, lambda m, old: m.stack_size(old)),
    _Setting(
        "resource",
        lambda m: m.getrlimit(m.RLIMIT_STACK),
        lambda m, old: m.setrlimit(m.RLIMIT_STACK, old),
    ),
    _Setting("logging", lambda m: m.root.manager.disable, lambda m, old: m.disable(old)),
    _Setting("decimal", _decimal_context, lambda m, old: m.setcontext(m.Context(*old))),
    _Setting("matplotlib.pyplot", lambda plt: plt.get_fignums(), lambda plt, _: plt.close("all")),
    _Setting("numpy", lambda np: np.geterr(), lambda np, old: np.seterr(**old)),
    _Setting("numpy", lambda np: np.get_printoptions(), lambda np, old: np.set_printoptions(**old)),
    _Setting(
        "signal",
        lambda m: hasattr(m, "getitimer") and m.getitimer(m.ITIMER_REAL),
        lambda m, old: m.setitimer(m.ITIMER_REAL, *old),
    ),
)

_NEW_LOGGER = (0, True, False, (), ())  # In the order of `current_loggers`.


def current_settings() -> SavedState:
    loaded = (setting for setting in _SETTINGS if setting.module in sys.modules)
    return {setting: setting.get(sys.modules[setting.module]) for setting in loaded}


def restore_settings(usual: SavedState) -> None:
    for setting, value in current_settings().items():
        if value != usual.setdefault(setting, value):
            assert isinstance(setting, _Setting)
            setting.set(sys.modules[setting.module], usual[setting])


def current_loggers() -> SavedState:
    if (logging := sys.modules.get("logging")) is None:
        return {}
    return {
        log: (log.level, log.propagate, log.disabled, tuple(log.filters), tuple(log.handlers))
        for log in (logging.root, *logging.root.manager.loggerDict.values())
        if isinstance(log, logging.Logger)
    }


def restore_loggers(usual: SavedState) -> None:
    logger: Any
    for logger, state in current_loggers().items():
        if state != (old := usual.get(logger, _NEW_LOGGER)):
            level, logger.propagate, logger.disabled, filters, handlers = old
            for handler in set(logger.handlers) - set(handlers):
                handler.close()
            logger.filters, logger.handlers = list(filters), list(handlers)
            logger.setLevel(level)
        if logger not in usual:  # Or `dictConfig` would find it, and turn it off.
            logger.manager.loggerDict.pop(logger.name, None)
