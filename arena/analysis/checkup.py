"""What checking one bot found."""

from dataclasses import dataclass, field


@dataclass
class Finding:
    message: str
    file: str = ""
    line: int = 0
    traceback: str = ""
    times: int = 1
    see: str = ""
    """A command that shows it."""


@dataclass
class Rivalry:
    bot: str
    games: int = 0
    ahead: float = 0.0
    """In how many of them the checked bot finished above this one. A tie counts half."""
    points: int = 0
    """The rival's, in all."""


@dataclass
class Checkup:
    bot: str
    time_limit: float
    ok: bool = False
    problems: list[Finding] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    left_to_house: list[str] = field(default_factory=list)
    games: int = 0
    win_rate: float = 0.0
    mean_score: float = 0.0
    longest_seconds: float = 0.0
    against: list[Rivalry] = field(default_factory=list)
