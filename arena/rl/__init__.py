"""Environments for reinforcement learning: PettingZoo for all seats, and Gymnasium for one."""

try:
    import gymnasium

    from arena.rl.all_seats import AllSeatsEnv as env
    from arena.rl.one_seat import OneSeatEnv as gym_env
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f'arena.rl needs {error.name}. In the project\'s folder, run: pip install -e ".[rl]"',
        name=error.name,
    ) from None

gymnasium.register("Quacks-v0", entry_point="arena.rl:gym_env")

__all__ = ["env", "gym_env"]
