"""What a seat has earned so far, by each kind of reward. A step's reward is the change in it."""

from arena.luck.meter import LuckMeter
from engine import Game, Rules


class Points:
    """The seat's score."""

    def __init__(self, game: Game, rules: Rules) -> None:
        self.game, self._rules = game, rules

    def __reduce__(self) -> tuple[object, ...]:  # All else follows from the game's events.
        return type(self), (self.game, self._rules)

    def earned(self, seat: int) -> float:
        return float(self.game.view(seat).me.score)


class Win(Points):
    """1 for winning the game. A shared win is split."""

    def earned(self, seat: int) -> float:
        result = self.game.result
        return 1 / result.places.count(1) if result and result.places[seat] == 1 else 0.0


class Adjusted(Points):
    """The seat's score less its luck, which is taken out in the step that brought it."""

    def __init__(self, game: Game, rules: Rules) -> None:
        super().__init__(game, rules)
        self._meter = LuckMeter(rules)
        self._events_read = 0
        self._past_luck = [0.0] * rules.players

    def earned(self, seat: int) -> float:
        meter, events = self._meter, self.game.raw_events
        rounds_before = len(meter.rounds)
        meter.add(events[self._events_read :])
        self._events_read = len(events)
        if len(meter.rounds) > rounds_before:
            self._past_luck = [
                sum(luck.points for luck in meter.by_round(any_seat))
                for any_seat in range(len(self._past_luck))
            ]
        return super().earned(seat) - self._past_luck[seat] - meter.in_open_round(seat)


REWARDS = {"win": Win, "points": Points, "adjusted": Adjusted}
