"""Tells a game so that a player of the board game can follow it and check it."""

from collections.abc import Sequence

from wcwidth import wcswidth

from arena.records.faults import FORFEITS, Fault
from arena.records.games import Outcome, SeatResult
from arena.story.luck import WHAT_LUCK_IS, LuckStory, luck_story
from arena.story.table_from_events import PlayerFromEvents, TableFromEvents
from arena.text.english import counted, listed
from arena.text.printable import printable
from engine.events import Event
from engine.reference import Reference

_BREWING, _SCORING = "Brewing", "Scoring"

_WHY_STOPPED = {
    "spoon": "reaches the spoon, and stops",
    "empty bag": "has an empty bag, and stops",
    "past the limit": "is past the white limit, and stops unexploded",
}

# A "yes" needs no line of its own: what follows from it is told.
_CHOICES = {
    ("after_explosion", "points"): "takes the points, and will not buy",
    ("after_explosion", "buy"): "gives up the points, to buy",
    ("move_further", False): "declines the extra spaces",
    ("place_extra", None): "places none of them",
    ("return_white", False): "leaves the white in the pot",
}

_SOURCES = {
    "space": "scoring space",
    "coins": "for the coins",
    "rubies": "for rubies",
    "die": "the die",
    "glass": "the glass",
    "aside": "set aside earlier",
}


class Narrator:
    def __init__(self, reference: Reference, names: Sequence[str]) -> None:
        self.table = TableFromEvents()
        self._reference = reference
        self._names = names
        self._width = max(map(wcswidth, names))
        self._heading = ""
        self._last_risks = [0.0] * len(names)
        self._explosion_risks: list[dict[int, float]] = [{} for _ in names]

    def tell(self, event: Event) -> list[str]:
        text = self.caption(event)
        if "seat" not in event:
            return self._about_the_table(event)
        return [*self._heading_for(event), self._line(event["seat"], text)] if text else []

    def caption(self, event: Event) -> str:
        """Apply an event, and say what the player did, without the name. `tell` calls this."""
        if "seat" not in event or event["type"] == "setup":
            self.table.apply(event)
            return ""
        player = self.table.players[event["seat"]]
        effects = _new_effects(player, event) if event["type"] == "lasting" else ""
        self._note_risk(player, event)
        self.table.apply(event)
        return effects or self._about_a_player(player, event)

    def prints(self, seat: int, text: str) -> list[str]:
        return [self._line(seat, f"| {line}") for line in printable(text).splitlines()]

    def fault(
        self, seat: int, fault: Fault, kind: str = "", count: int = 1, see: str = ""
    ) -> list[str]:
        """The lines that tell of a fault, with what the bot saw, and a command to `see` more."""
        player = self.table.players[seat]
        title = "FORFEITS" if fault.cause in FORFEITS else "FAULT"
        again = f" (and {counted(count - 1, 'time')} more in this game)" if count > 1 else ""
        lines = [f"{title}{f' in {kind}' if kind else ''}{again}: {fault}"]
        lines += fault.traceback.splitlines()[:-1]
        if kind:
            lines += [
                f"  it saw: pot [{' '.join(player.pot)}], whites {player.white_total} of "
                f"{player.white_limit}, risk {player.explosion_chance:.0%}, "
                f"scoring space {player.scoring_space} "
                f"({self._reference['spaces'][player.scoring_space][0]} coins)",
                f"          bag [{' '.join(player.bag)}], {counted(player.rubies, 'ruby')}, "
                f"flask {'full' if player.flask else 'empty'}",
            ]
        rest = "the rest of its game" if fault.cause in FORFEITS else "this decision"
        lines.append(f"  the passive choice is played for {rest}")
        if see and fault.cause != "withdrawn":
            lines.append(f"  See it: {see}")
        return [self._line(seat, f"! {line}") for line in printable("\n".join(lines)).splitlines()]

    def result(self, seats: Sequence[SeatResult | Outcome]) -> list[str]:
        lines = ["", "== Result =="]
        luck_lines = []
        for seat, result in sorted(enumerate(seats), key=lambda pair: pair[1].place):
            text = f"place {result.place} with {counted(result.score, 'point')}"
            lines.append(self._line(seat, f"{text}, forfeited" if result.forfeit else text))
            if story := self.luck(seat, result):
                luck_lines.append(self._line(seat, story.total))
                luck_lines += (f"{' ' * (self._width + 6)}{line}" for line in story.rounds)
        return [*lines, "", "== Luck ==", WHAT_LUCK_IS, *luck_lines] if luck_lines else lines

    def luck(self, seat: int, result: SeatResult | Outcome) -> LuckStory | None:
        """A seat's luck in the game just told. None if it forfeited, or none was measured."""
        if result.forfeit or not result.luck:
            return None
        return luck_story(result.luck, self._explosion_risks[seat])

    def _note_risk(self, before: PlayerFromEvents, event: Event) -> None:
        seat = event["seat"]
        if event["type"] == "place":  # A chip that the bot chose to place was no risk.
            self._last_risks[seat] = before.explosion_chance if event["source"] == "bag" else 0.0
        elif event["type"] == "explode":
            self._explosion_risks[seat][self.table.round] = self._last_risks[seat]

    def _line(self, seat: int, text: str) -> str:
        name = self._names[seat]
        return f"  {name}{' ' * (self._width - wcswidth(name))}  {text}"

    def _heading_for(self, event: Event) -> list[str]:
        kind = event["type"]
        heading = self._heading
        if kind in ("place", "set_aside"):
            heading = _BREWING
        elif heading is _BREWING and all(player.stopped for player in self.table.players):
            heading = heading if kind in ("stop", "explode", "move") else _SCORING
        changed, self._heading = heading != self._heading, heading
        return [f"{heading}:"] if changed else []

    def _about_the_table(self, event: Event) -> list[str]:
        match event["type"]:
            case "start":
                books = [book for book in event["books"] if "-" in book]
                return [
                    f"Seats, each with the next on its left: {', '.join(self._names)}",
                    f"Books: {', '.join(sorted(books))}"
                    + ("" if event["cards"] else "; no fortune cards")
                    + ("; test tubes" if event["test_tubes"] else ""),
                ]
            case "round":
                self._heading = ""
                return [
                    "",
                    f"== Round {event['round']} ({self._names[event['start_seat']]} starts) ==",
                ]
            case "card":
                return [f"Card {event['card']}: {self._reference['cards'][event['card']]['text']}"]
            case "round_end":
                scores = zip(self._names, event["scores"], strict=True)
                return [f"Points: {', '.join(f'{name} {score}' for name, score in scores)}"]
        return []

    def _chip(self, code: str) -> str:
        return f"{self._reference['colors'][code[0]]} {code[1]}"

    def _about_a_player(self, player: PlayerFromEvents, event: Event) -> str:
        chip = self._chip(event["chip"]) if "chip" in event else ""
        source = event.get("source", "")
        why = f" ({_SOURCES.get(source, source)})"
        whites = f"whites {player.white_total} of {player.white_limit}"
        match event["type"]:
            case "rats":
                stone = player.droplet + player.rats
                return f"rat stone on space {stone}, {player.rats} past the droplet"
            case "choice" if event["kind"] == "buy":
                return "" if event["choice"] else "buys nothing"
            case "choice" if event["kind"] in ("book_action", "fortune"):
                return f"chooses: {event['choice']}"
            case "choice":
                return _CHOICES.get((event["kind"], event["choice"]), "")
            case "look":
                return f"looks at {listed(map(self._chip, event['chips']))}{why}"
            case "place":
                how = f"draws {chip}" if source == "bag" else f"places {chip}{why}"
                white = f", {whites}" if event["chip"].startswith("W") else ""
                return f"{how} to space {event['space']}{white}"
            case "move":
                return f"moves {self._chip(player.pot[-1])} on to space {event['space']}"
            case "put_back":
                return f"puts {chip} back in the bag{why}, {whites}"
            case "set_aside":
                return f"draws {chip}, and sets it aside"
            case "aside_back":
                return f"returns the set-aside {chip} to the bag"
            case "restart":
                return "empties the pot, and brews again"
            case "flask" if event["full"]:
                return f"refills the flask{why}"
            case "stop":
                return _WHY_STOPPED.get(event["reason"], f"stops, at a risk of {event['risk']}%")
            case "explode":
                return "EXPLODES, but is protected" if event["protected"] else "EXPLODES"
            case "roll":
                return f"rolls the die: {event['face']}"
            case "scoring_space":
                pays = [counted(event["coins"], "coin"), counted(event["points"], "point")]
                if event["ruby"]:
                    pays.append("a ruby")
                return f"scoring space {event['space']}: {listed(pays)}"
            case "points":
                return f"gains {counted(event['amount'], 'point')}{why}, now {player.score}"
            case "rubies" if event["amount"] < 0:
                return f"pays {counted(-event['amount'], 'ruby')}, {player.rubies} left"
            case "rubies":
                return f"gains {counted(event['amount'], 'ruby')}{why}, now {player.rubies}"
            case "droplet":
                return f"moves the droplet to space {event['space']}{why}"
            case "glass":
                holds = self._reference["glasses"][event["glass"] - 1]
                return f"moves along the tubes to glass {event['glass']}{why}: {holds}"
            case "gain":
                return f"gains {chip}{why}"
            case "lose":
                return f"returns {chip} to the box{why}"
            case "buy":
                return f"buys {listed(map(self._chip, event['chips']))} for {event['price']} coins"
        return ""


def _new_effects(before: PlayerFromEvents, event: Event) -> str:
    effects = []
    if event["white_limit"] > before.white_limit:
        effects.append(f"a white limit of {event['white_limit']}")
    if event["protection"] > before.protection:
        effects.append(f"protection for {counted(event['protection'], 'draw')}")
    if event["doubled"] > before.doubled:
        effects.append("the next chip doubled")
    return f"has {listed(effects)}" if effects else ""
