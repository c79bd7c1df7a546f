"""The table at any moment, from events alone. Nothing here knows a rule."""

from dataclasses import dataclass, field

from engine.events import Event


@dataclass
class PlayerFromEvents:
    """One seat's side of the table. Fields are named as in the view, and chips are codes."""

    seat: int
    bag: list[str]
    rubies: int
    usual_limit: int
    score: int = 0
    droplet: int = 0
    tube: int = 0
    flask: bool = True
    set_aside: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.pot: list[str] = []
        self.empty_pot()

    def empty_pot(self) -> None:
        self.rats = 0
        self.white_limit = self.usual_limit
        self.safe_chips = self.protection = 0
        self.doubled = self.stopped = self.exploded = self.protected = False
        self.start_over()

    def start_over(self) -> None:
        self.bag = sorted(self.bag + self.pot)
        self.pot = []
        self.pot_spaces: list[int] = []
        self.white_total = 0
        self.last_space: int | None = None

    @property
    def scoring_space(self) -> int:
        return 1 + (self.droplet + self.rats if self.last_space is None else self.last_space)

    @property
    def explosion_chance(self) -> float:
        if not self.bag or len(self.pot) < self.safe_chips:
            return 0.0
        room = max(self.white_limit - self.white_total, 0)
        return sum(_white(chip) > room for chip in self.bag) / len(self.bag)

    def lift(self, space: int) -> None:
        index = self.pot_spaces.index(space)
        del self.pot[index], self.pot_spaces[index]

    def put_in_bag(self, *chips: str) -> None:
        self.bag = sorted([*self.bag, *chips])


def _white(chip: str) -> int:
    return int(chip[1]) if chip[0] == "W" else 0


class TableFromEvents:
    def __init__(self) -> None:
        self.round = 1
        self.card: str | None = None
        self.players: list[PlayerFromEvents] = []

    def apply(self, event: Event) -> None:
        self.round = event["round"]
        match event["type"]:
            case "setup":
                bag, rubies, limit = list(event["bag"]), event["rubies"], event["white_limit"]
                self.players.append(PlayerFromEvents(event["seat"], bag, rubies, limit))
            case "card":
                self.card = event["card"]
            case "empty_pots":
                for player in self.players:
                    player.empty_pot()
            case _ if "seat" in event:
                _apply_to_player(self.players[event["seat"]], event)


def _apply_to_player(player: PlayerFromEvents, event: Event) -> None:
    chip: str = event.get("chip", "")
    match event["type"]:
        case "place":
            (player.set_aside if event["source"] == "aside" else player.bag).remove(chip)
            player.pot.append(chip)
            player.pot_spaces.append(event["space"])
            player.last_space = event["space"]
            player.white_total += _white(chip)
        case "move":
            player.pot_spaces[-1] = player.last_space = event["space"]
        case "put_back":
            player.lift(event["space"])
            player.put_in_bag(chip)
            player.white_total -= _white(chip)
            player.last_space = player.pot_spaces[-1] if player.pot else None
        case "set_aside":
            player.bag.remove(chip)
            player.set_aside = sorted([*player.set_aside, chip])
        case "aside_back":
            player.set_aside.remove(chip)
            player.put_in_bag(chip)
        case "restart":
            player.start_over()
        case "lasting":
            player.white_limit, player.safe_chips = event["white_limit"], event["safe_chips"]
            player.protection, player.doubled = event["protection"], event["doubled"]
        case "flask":
            player.flask = event["full"]
        case "stop":
            player.stopped = True
        case "explode":
            player.stopped = player.exploded = True
            player.protected = event["protected"]
        case "rats":
            player.rats = event["rats"]
        case "points":
            player.score += event["amount"]
        case "rubies":
            player.rubies += event["amount"]
        case "droplet":
            player.droplet = event["space"]
        case "glass":
            player.tube = event["glass"]
        case "gain":
            player.put_in_bag(chip)
        case "buy":
            player.put_in_bag(*event["chips"])
        case "lose" if event["space"] is None:
            player.bag.remove(chip)
        case "lose":
            player.lift(event["space"])
