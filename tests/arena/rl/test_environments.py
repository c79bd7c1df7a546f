"""The Gymnasium and PettingZoo environments."""

import pickle
import warnings
from random import Random
from statistics import pstdev

import pytest

pytest.importorskip("gymnasium")
pytest.importorskip("pettingzoo")

from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import arena
from arena.luck.meter import measure
from bots import house
from engine import ACTIONS, KINDS, Game, Rules, action_mask, action_of, encode

ANY_RULES = {"players": 3, "books": "random", "test_tubes": True}


def as_house(game):
    view = game.view(game.decision.seat)
    return action_of(view, house.choose(view, game.decision))


def rewards_of_house(env, seed):
    env.reset(seed=seed)
    rewards, is_over = [], False
    while not is_over:
        _, reward, is_over, _, info = env.step(as_house(env.game))
        rewards.append(reward)
    return rewards, info


@pytest.mark.filterwarnings("ignore:Action .* is not legal", "ignore:.*not having a spec")
@pytest.mark.parametrize("options", [{}, {**ANY_RULES, "reward": "adjusted"}])
def test_gymnasiums_own_checks(options):
    check_env(arena.rl.gym_env("random", render_mode="ansi", **options))


# It gives this advice to all environments with action masks but its own.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.parametrize("options", [{}, {**ANY_RULES, "reward": "adjusted"}])
@pytest.mark.slow
def test_pettingzoos_own_checks(options):
    api_test(arena.rl.env(**options), num_cycles=300)
    seed_test(lambda: arena.rl.env(**options), num_cycles=100)


def test_a_seed_gives_the_engines_game_and_the_points_add_up_to_the_score():
    env = arena.rl.gym_env("house", reward="points", **ANY_RULES)
    rewards, info = rewards_of_house(env, seed=5)
    game = Game(Rules(**ANY_RULES), seed=5)
    result = game.play_out(house.choose)
    assert env.game.events == game.events
    assert sum(rewards) == info["score"] == result.scores[env.seat]
    assert info["place"] == result.places[env.seat]


def test_games_after_a_seeded_one_differ_and_can_be_repeated():
    def three_games():
        env = arena.rl.gym_env(["random"], reward="points")
        return [tuple(rewards_of_house(env, seed)[0]) for seed in (1, None, None)]

    games = three_games()
    assert games == three_games()
    assert len(set(games)) == 3


def test_adjusted_rewards_add_up_to_the_score_less_its_luck_and_vary_less():
    env = arena.rl.gym_env("house", reward="adjusted", **ANY_RULES)
    totals, scores = [], []
    for seed in range(12):
        rewards, info = rewards_of_house(env, seed)
        luck = sum(one.points for one in measure(env.game, Rules(**ANY_RULES))[env.seat])
        assert sum(rewards) == pytest.approx(info["score"] - luck)
        assert sum(map(bool, rewards)) > len(rewards) / 2  # With each draw, not once a round.
        totals.append(sum(rewards))
        scores.append(info["score"])
    assert pstdev(totals) < pstdev(scores)


@pytest.mark.parametrize("reward", ["win", "points"])
@pytest.mark.slow
def test_each_agent_is_paid_its_own_rewards(reward):
    env = arena.rl.env(reward=reward, leave_to_house="buy")
    env.reset(seed=2)
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        seen, earned, is_over, _, _ = env.last()
        totals[agent] += earned
        if not is_over:
            view = env.game.view(int(agent[-1]))
            assert view.decision.kind != "buy"
            assert seen["observation"].tolist() == pytest.approx(encode(view))
            assert seen["action_mask"].tolist() == action_mask(view)
        env.step(None if is_over else as_house(env.game))
    scores, places = Game(Rules(), seed=2).play_out(house.choose)
    wins = [(place == 1) / places.count(1) for place in places]
    assert list(totals.values()) == (wins if reward == "win" else list(scores))


def test_opponents_sit_in_order_from_the_left_and_the_learner_is_asked_only_its_kinds():
    class Stops:
        def should_draw(self, view):
            return False

    others = [kind for kind in KINDS if kind != "buy"]
    env = arena.rl.gym_env([Stops, "house"], seat=2, leave_to_house=others, cards=False)
    env.reset(seed=1)
    rng, steps = Random(1), 0
    while env.game.decision:
        legal = env.action_masks().nonzero()[0]
        assert {ACTIONS[action][0] for action in legal} == {"buy"}
        env.step(rng.choice(legal))
        steps += 1
    assert steps == 8
    left, right = env.game.view(2).opponents
    assert len(left.history[0].pot) == 1 < len(right.history[0].pot)


def test_an_illegal_action_is_passive_and_warns_once():
    env = arena.rl.gym_env(["house"], cards=False, leave_to_house="use_flask")
    env.reset(seed=1)
    illegal = ACTIONS.index(("move_droplet", "tube"))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        while env.game.decision:
            assert env.step(illegal)[4]["illegal_action"]
    assert len(caught) == 1
    assert {len(past.pot) for past in env.game.view(env.seat).me.history} == {1}


@pytest.mark.parametrize(
    ("opponents", "options", "message"),
    [
        ("house", {"reward": "score"}, "'win', 'points', 'adjusted', not 'score'"),
        ("house", {"leave_to_house": ["buying"]}, "not 'buying'"),
        ("house", {"leave_to_house": KINDS}, "nothing is left"),
        ("house", {"book": 2}, "no option 'book'"),
        ("house", {"players": 5}, "2 to 4 players"),
        ("house", {"seat": 4}, "no seat 4"),
        (["house"] * 4, {}, "1 to 3 opponents"),
        (["house"] * 2, {"players": 4}, "one opponent for each other seat"),
    ],
)
def test_wrong_options_are_named(opponents, options, message):
    with pytest.raises(arena.UsageError, match=message):
        arena.rl.gym_env(opponents, **options)


def test_kinds_that_never_come_up_are_an_error(monkeypatch):
    monkeypatch.setattr("arena.rl.episodes._MOST_EMPTY_GAMES", 2)
    env = arena.rl.env(leave_to_house=set(KINDS) - {"fortune"}, cards=False)
    with pytest.raises(arena.UsageError, match="never asked for fortune"):
        env.reset()


def test_a_step_needs_a_game_that_is_not_over():
    env = arena.rl.gym_env(["house"], render_mode="ansi")
    with pytest.raises(arena.UsageError, match="no game yet"):
        env.step(0)
    rewards_of_house(env, seed=1)
    assert "learner" in env.render()
    with pytest.raises(arena.UsageError, match="game is over"):
        env.step(0)


def test_gymnasium_makes_it_by_its_id_in_a_new_process(desk):
    script = """import gymnasium
env = gymnasium.make("arena.rl:Quacks-v0", opponents="gambler", players=2)
env.reset(seed=1)
print(env.unwrapped.game.rules.players)"""
    said = desk.arena(python=["-W", "error", desk.write("make.py", script)])
    assert said.stdout == "2\n"


def test_for_a_human_each_step_prints_what_is_new(capsys):
    told = arena.rl.gym_env(render_mode="ansi")
    rewards_of_house(told, seed=1)
    env = arena.rl.gym_env(render_mode="human")
    for _ in range(2):
        rewards_of_house(env, seed=1)
        assert env.render() is None
        assert capsys.readouterr().out == told.render() + "\n"


def test_for_a_human_all_seats_print_too(capsys):
    envs = [arena.rl.env(render_mode=mode) for mode in ("ansi", "human")]
    for env in envs:
        env.reset(seed=1)
        for _ in range(30):
            env.step(as_house(env.game))
    assert capsys.readouterr().out == envs[0].render() + "\n"


@pytest.mark.parametrize("reward", ["win", "adjusted"])
def test_a_pickled_environment_goes_on_where_it_was(desk, reward):
    mine = desk.write("mine.py", "def should_draw(view): return view.me.white_total < 6")
    env = pickle.loads(pickle.dumps(arena.rl.gym_env(["gambler", mine], reward=reward)))
    env.reset(seed=1)
    for _ in range(40):
        env.step(as_house(env.game))
    (desk.folder / "mine.py").unlink()  # The pickle holds the bot's files.
    copy = pickle.loads(pickle.dumps(env))
    while env.game.decision:
        action = as_house(env.game)
        assert copy.step(action)[1] == pytest.approx(env.step(action)[1])
    assert copy.game.events == env.game.events


def test_the_environment_for_all_seats_can_be_pickled():
    env = arena.rl.env(reward="adjusted")
    env.reset(seed=1)
    assert pickle.loads(pickle.dumps(env)).game.events == env.game.events
