"""Draws until the odds are against it, longer when behind, and takes points if it explodes."""

from engine import View


def should_draw(view: View) -> bool:
    behind = max(player.score for player in view.opponents) > view.me.score
    return view.me.explosion_chance <= (0.7 if behind else 0.5)


def use_flask(view: View) -> bool:
    return view.me.pot[-1].value == 3


def after_explosion(view: View) -> str:
    return "points"
