"""Random terms, checked step by step against a small model of the rule in docs/league.md.

The model knows when each bot was really handed in. The league gets the downloads in any order.
"""

import random
import sys
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

import pytest

from arena.classroom import decisions
from arena.entries.entry import Entry
from tests.arena.league.conftest import BROKEN, Term, blackboard, bot, files_of, write_zip
from tests.arena.league.test_kills import is_killed_at

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")]

STUDENTS, TEAMS = ("ada", "bo", "cy", "di"), ("Red", "Blue", "")
DAYS = 3
START = datetime(2026, 3, 1, 12, 0, 30, tzinfo=timezone.utc)


@dataclass
class HandedIn:
    time: datetime
    source: str
    deadline: datetime
    goes_back_to: "HandedIn | None" = None


class Model:
    def __init__(self):
        self.team_of = dict.fromkeys(STUDENTS, "")
        """The students on the roster."""
        self.hand_ins, self.extensions = {}, {}

    def member_of(self, student):
        return self.team_of[student] or student

    def days_late(self, member, hand_in):
        hand_in = hand_in.goes_back_to or hand_in
        due = max(hand_in.deadline, self.extensions.get(member, hand_in.deadline))
        days = 0
        while hand_in.time >= due + timedelta(days=days, minutes=1):
            days += 1
        return days

    def accepted(self, member):
        hand_ins = sorted(self.hand_ins.get(member, []), key=lambda hand_in: hand_in.time)
        return [h for h in hand_ins if self.days_late(member, h) <= DAYS and BROKEN not in h.source]

    def expected(self):
        """Each student's code, and its days late."""
        bots = {}
        for student in self.team_of:
            accepted = self.accepted(member := self.member_of(student))
            bots[student] = accepted and (accepted[-1].source, self.days_late(member, accepted[-1]))
        return bots


class Play:
    """Does each thing both to the league and to the model."""

    def __init__(self, seed, monkeypatch):
        self.rng, self.model, self.now = random.Random(seed), Model(), START
        self.unadded, self.added, self.codes = [], [], 0
        monkeypatch.setattr("arena.classroom.writing.now", lambda: self.now.isoformat())
        self.term = Term(self.roster(), "Team")
        self.move_the_deadline()

    def roster(self):
        rows = (
            f"{name.title()} Smith,{name},{team}\n" for name, team in self.model.team_of.items()
        )
        return "Name,Username,Team\n" + "".join(rows)

    def new_code(self):
        self.codes += 1
        return f"# {self.codes}\n" + (BROKEN if self.rng.random() < 0.25 else bot(3))

    def someone(self):
        student = self.rng.choice(list(self.model.team_of))
        return student, self.model.member_of(student)

    def move_the_deadline(self):
        self.deadline = self.now.replace(second=0) + timedelta(days=self.rng.randint(-5, 2))
        self.term.set(self.deadline.isoformat())

    def hand_in_on_the_site(self):
        """The site names the files after a team, or else after a login."""
        members = sorted({self.model.member_of(student) for student in self.model.team_of})
        chosen = self.rng.sample(members, self.rng.randint(1, len(members)))
        self.unadded.append((self.now, {member: self.new_code() for member in chosen}))

    def add_a_download(self):
        if not self.unadded:
            return
        time, sources = self.unadded.pop(self.rng.randrange(len(self.unadded)))
        # What a student handed in alone would be their team's by now, so it is left out here.
        sources = {who: code for who, code in sources.items() if self.is_a_member(who)}
        files = {}
        for who, source in sources.items():
            files |= blackboard(who, f"{time:%Y-%m-%d-%H-%M-%S}", source)
            self.model.hand_ins.setdefault(who, []).append(HandedIn(time, source, self.deadline))
        if files:
            self.added.append((write_zip(f"{len(self.added)}.zip", files), sources))
            self.maybe_killed(lambda: self.term.add(self.added[-1][0]))

    def add_one_again(self):
        still_theirs = [name for name, who in self.added if all(map(self.is_a_member, who))]
        if still_theirs:
            self.term.add(self.rng.choice(still_theirs))

    def is_a_member(self, who):
        return who in TEAMS or self.model.team_of.get(who) == ""

    def upload(self):
        (student, member), source = self.someone(), self.new_code()
        self.term.upload(student, source, self.now, loads=BROKEN not in source)
        self.model.hand_ins.setdefault(member, []).append(HandedIn(self.now, source, self.deadline))

    def go_back(self):
        student, member = self.someone()
        if accepted := [h for h in self.model.accepted(member) if not h.goes_back_to]:
            old, league = self.rng.choice(accepted), self.term.league
            stored = league.member(student)
            [version] = (
                version.version
                for version in league.versions(stored)
                if files_of(league, version) == {"bot.py": old.source.encode()}
            )
            league.go_back(stored, version, by_server=True)
            self.model.hand_ins[member].append(HandedIn(self.now, old.source, self.deadline, old))

    def extend(self):
        student, member = self.someone()
        until = self.now.replace(second=0) + timedelta(days=self.rng.randint(-6, 3))
        decisions.extend(self.term.league, self.term.league.member(student), until, "ill")
        self.model.extensions[member] = until

    def change_the_roster(self):
        """One student joins, leaves or moves. A team is never just given another name."""
        student, team_of = self.rng.choice(STUDENTS), self.model.team_of
        team = self.rng.choice(TEAMS)
        if self.rng.random() < 0.25 and len(team_of) > 1:
            team_of.pop(student, None)
        elif (
            not team_of.get(student)
            or list(team_of.values()).count(team_of[student]) > 1
            or not team
        ):
            team_of[student] = team
        self.maybe_killed(lambda: self.term.read(self.roster()))

    def maybe_killed(self, job):
        if sys.platform == "linux" and self.rng.random() < 0.3:
            is_killed_at(self.rng.randrange(8), job, ("INSERT", "UPDATE", "COMMIT"))
        job()

    def step(self):
        self.now += timedelta(minutes=self.rng.randint(1, 1500))
        weights = {
            self.hand_in_on_the_site: 4,
            self.add_a_download: 4,
            self.add_one_again: 1,
            self.upload: 2,
            self.go_back: 2,
            self.extend: 1,
            self.change_the_roster: 2,
            self.move_the_deadline: 2,
        }
        self.rng.choices(list(weights), list(weights.values()))[0]()

    def found(self):
        return {
            student.identities[0].id: (
                (entry.files["bot.py"].decode(), entry.hand_in.in_league.days_late)
                if isinstance(entry, Entry)
                else []
            )
            for entry in self.term.bots.values()
            for student in entry.hand_in.students
        }


@pytest.mark.parametrize("seed", range(8))
def test_the_league_follows_the_model(desk, monkeypatch, seed):
    play = Play(seed, monkeypatch)
    for step in range(60):
        play.step()
        assert play.found() == play.model.expected(), step
    assert any(play.model.hand_ins.values())
