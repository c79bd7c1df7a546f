"""Takes a small risk of exploding, and leaves the rest to `house`."""

from engine import View

RISK = 0.15


def should_draw(view: View) -> bool:
    return view.me.explosion_chance <= RISK
