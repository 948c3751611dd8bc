"""The fault run: ten tables report and correct rounds, bots play and tournaments are run from late sheets, while
the servers are knocked about."""

import copy
import datetime
import http.client
import random
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import redis as redis_client
from celery import Celery

from tests.ports import free_port
from tests.servers import stop, wait_for

ROUNDS = 25
RULES = {"chips": 1000, "rounds": ROUNDS}  # deep enough that every report and correction is possible
HORSES = ["AH", "KC", "QD", "JS"]


class Table:
    """A scorer who sends each thing until it is acknowledged, and remembers what was."""

    def __init__(self, club, seed):
        self.club, self.dice, self.acknowledged, self.corrections = club, random.Random(seed), {}, 0
        self.night = club.new_night()
        self.seats = [{"player": club.api("POST", "players/", {"name": f"{seed}{name}"})["id"]} for name in "ABCD"]

    def score(self, stopping):
        while not stopping.is_set():
            tables = f"nights/{self.night}/tables/"
            self.insist("POST", tables, {"seats": self.seats, "rules": RULES}, 201, 409)  # 409: the first try got in
            match = self.insist("GET", f"{tables}?page_size=1000", None, 200)["results"][-1]["match"]
            rounds = self.acknowledged[match] = []
            last = self.dice.randint(ROUNDS // 2, ROUNDS)  # time is called long before that round comes in
            self.insist("PUT", f"matches/{match}/time-called/", {"after": last}, 200, 201)
            while len(rounds) < last and not stopping.wait(self.dice.uniform(0.1, 0.5)):
                report = self.random_round()
                if rounds and self.dice.random() < 0.2:
                    number = self.dice.randint(1, len(rounds))
                    path = f"matches/{match}/rounds/{number}/corrections/"
                    self.insist("POST", path, report | {"reason": "Misheard"}, 200, 201)
                    rounds[number - 1] = report
                    self.corrections += 1
                else:
                    self.insist("PUT", f"matches/{match}/rounds/{len(rounds) + 1}/", report, 200, 201)
                    rounds.append(report)

    def random_round(self):
        claims = {horse: self.dice.randrange(4) for horse in HORSES if self.dice.random() < 0.4}
        bets = [{self.dice.choice(HORSES): 1} for _seat in range(4)]
        return {"bets": bets, "claims": claims, "out": self.dice.randrange(4)}

    def insist(self, method, path, body, *expected):
        def attempt():
            try:
                answer = self.club.request(method, path, body)
            except (http.client.HTTPException, ValueError):  # cut off half way
                return None
            return answer[0] != 503 and answer

        status, answer = wait_for(attempt, path, seconds=120)
        assert status in expected, (path, status, answer)
        return answer


class Championship(Table):
    """An organiser who runs one small tournament after another, on paper. Each table's sheet comes late."""

    FORMAT = {"stages": [{"kind": "qualifying", "sittings": 2, "table_size": 4}, {"kind": "knockout", "players": 4}]}

    def __init__(self, club, seed):
        super().__init__(club, seed)
        more = [club.api("POST", "players/", {"name": f"{seed}{name}"})["id"] for name in "EFGH"]
        self.players, self.counts, self.finals = [seat["player"] for seat in self.seats] + more, {}, {}

    def score(self, stopping):
        season = self.insist("GET", f"nights/{self.night}/", None, 200)["season"]
        while not stopping.is_set():
            date = datetime.date(2021, 1, 1) + datetime.timedelta(len(self.finals))
            night = self.insist("POST", "nights/", {"season": season, "date": str(date)}, 200, 201)["id"]
            self.insist("PUT", f"nights/{night}/format/", self.FORMAT, 200, 201)
            for player in self.players:
                self.insist("PUT", f"nights/{night}/attendance/{player}/", {"here": True}, 200)
            owed = [*self.seat(night, 1), *self.seat(night, 2)]
            for table in self.dice.sample(owed, len(owed)):
                stopping.wait(self.dice.uniform(0.1, 0.5))
                self.count(table)
            (final,) = self.seat(night, 3)
            self.finals[night] = [
                player for _chips, player in sorted(zip(self.count(final), final["players"], strict=True), reverse=True)
            ]

    def seat(self, night, number):
        tables = self.insist("POST", f"nights/{night}/sittings/", {"number": number, "draw": True}, 200, 201)["tables"]
        for table in tables:
            self.insist("PUT", f"matches/{table['match']}/sheet-to-come/", None, 200, 201)
        return tables

    def count(self, table):
        chips = self.counts[table["match"]] = self.dice.sample([16, 12, 8, 4], 4)
        self.insist("PUT", f"matches/{table['match']}/final-counts/", {"chips": chips}, 200, 201)
        return chips

    def check(self, patience):
        assert self.finals
        for match, chips in self.counts.items():
            assert self.club.settled(match, "finished", seconds=patience)["chips"] == chips
        for night, order in self.finals.items():
            results = self.club.api("GET", f"nights/{night}/results/")
            assert (results["finished"], [each["player_id"] for each in results["results"]][:4]) == (True, order)


class FaultRun:
    """Give it `postgres` and `redis` for the server set-up. `sweep=False` shows that the run can fail."""

    def __init__(self, club, seed, postgres=None, redis=None, sweep=True):
        self.club, self.postgres, self.redis, self.dice = club, postgres, redis, random.Random(seed)
        self.worker_flags = [] if sweep else ["--no-beat"]
        club.set_clock(0)
        club.serve()
        self.workers = [club.worker(*self.worker_flags) for _worker in range(2)] if redis else []
        self.tables = [Table(club, f"{seed}.{number}") for number in range(10)]
        self.championship = Championship(club, f"{seed}.cup")
        self.bot_matches = []

    def run(self, count, patience=30):
        faults = [self.kill_web, self.freeze_web, self.repeat_tasks, self.jump_clock]
        if self.redis:
            faults += [self.kill_worker, self.stop_redis, self.freeze_redis, self.empty_redis, self.restart_postgres]
        chosen = [faults[number % len(faults)] for number in range(count)]
        self.dice.shuffle(chosen)
        stopping = threading.Event()
        with ThreadPoolExecutor(len(self.tables) + 1) as pool:
            scorers = [pool.submit(table.score, stopping) for table in (*self.tables, self.championship)]
            try:
                for number, fault in enumerate(chosen):
                    if number % 4 == 0:
                        self.open_bot_table()
                    self.pause()
                    fault()
                self.club.set_clock(-500 * 86_400)  # further back than any jump, for the sweep to get over
                if self.redis:  # the last reports find no broker, so only the sweep can settle them
                    self.redis.close()
                    time.sleep(1.5)
            finally:
                stopping.set()
        for scorer in scorers:
            scorer.result()
        if self.redis:
            self.redis.start()
        return self.check(patience) | {"faults": dict(Counter(fault.__name__ for fault in chosen))}

    def check(self, patience):
        acknowledged = {match: rounds for table in self.tables for match, rounds in table.acknowledged.items()}
        began, took = time.monotonic(), []
        to_play = 2 * len(self.bot_matches)  # seconds: bots give way to scorers, so most may have a match yet to play
        for matches, status, extra in ((acknowledged, None, 0), (self.bot_matches, "finished", to_play)):
            for match in matches:
                self.club.settled(match, status, seconds=max(0.5, began + patience + extra - time.monotonic()))
            took.append(round(time.monotonic() - began, 1))
        for match, rounds in acknowledged.items():
            stored = self.club.api("GET", f"matches/{match}/record/")["rounds"]
            assert [{key: each[key] for key in ("bets", "claims", "out")} for each in stored] == rounds
        self.championship.check(patience)
        assert "still being settled" not in self.club.run("audit").stdout
        return {
            "rounds": sum(map(len, acknowledged.values())),
            "corrections": sum(table.corrections for table in self.tables),
            "tournaments": len(self.championship.finals),
            "bot matches": len(self.bot_matches),
            "seconds to settle": took[0],
            "seconds until the bots have finished too": took[1],
        }

    def open_bot_table(self):
        scorer = self.tables[0]
        night = scorer.insist("POST", "nights/", {"season": 1, "date": "2020-01-01"}, 200, 201)["id"]
        body = {"seats": [{"bot": "simple"}] * 5, "rules": {"rounds": None, "raise_every": 20}}
        self.bot_matches.append(scorer.insist("POST", f"nights/{night}/tables/", body, 201)["match"])

    def pause(self):
        time.sleep(self.dice.uniform(0.3, 1.2))

    def freeze(self, process):
        process.send_signal(signal.SIGSTOP)
        self.pause()
        process.send_signal(signal.SIGCONT)

    def kill_web(self):
        stop(self.club.server, signal.SIGKILL)
        self.club.serve()

    def freeze_web(self):
        """The laptop's lid closes."""
        self.freeze(self.club.server)

    def jump_clock(self):
        """Forward or back, by anything from a correction to a dead battery."""
        self.club.set_clock(self.dice.choice([-1, 1]) * self.dice.choice([20, 3600, 86_400, 400 * 86_400]))

    def kill_worker(self):
        stop(self.workers.pop(self.dice.randrange(2)), signal.SIGKILL)
        self.workers.append(self.club.worker(*self.worker_flags))

    def stop_redis(self):
        self.redis.close()
        self.pause()
        self.redis.start()

    def freeze_redis(self):
        self.freeze(self.redis.process)

    def empty_redis(self):
        redis_client.from_url(self.redis.url).flushall()

    def restart_postgres(self):
        stop(self.postgres.process, self.dice.choice([signal.SIGINT, signal.SIGQUIT]))  # SIGQUIT is a crash
        self.postgres.start()

    def repeat_tasks(self):
        """Every table's task twice more, in any order."""
        matches = [match for table in self.tables for match in list(table.acknowledged)[-1:]] * 2
        self.dice.shuffle(matches)
        if not self.redis:  # nothing outside can reach the inner queue, so another process runs them
            self.club.shell(f"from tables.tasks import settle\nfor match in {matches}: settle(match)")
            return
        with Celery(broker=self.redis.url, set_as_current=False, fixups=[]) as sender:
            for match in matches:
                sender.send_task("tables.tasks.settle", [match], queue="settle")


class HostFaultRun(FaultRun):
    """The same on a host, with the tables shared among three clubs, and any request going to one of two servers."""

    def __init__(self, host, seed, postgres, redis):
        self.host, self.clubs = host, host.add("crown", "oak", "elm")
        self.postgres, self.redis, self.dice, self.worker_flags = postgres, redis, random.Random(seed), []
        host.set_clock(0)
        host.ports.append(free_port())
        self.servers = {port: self.serve(port) for port in host.ports}
        self.workers = [host.worker() for _worker in range(2)]
        self.tables = [Table(self.clubs[number % 3], f"{seed}.{number}") for number in range(9)]
        self.championship = Championship(self.clubs[0], f"{seed}.cup")
        self.club, self.bot_matches = host, []

    def serve(self, port):
        return self.host.start("serve", "--port", port, ready="Ctrl-C")

    def check(self, patience):
        totals = Counter()
        for club in self.clubs:
            own = copy.copy(self)
            own.club, own.tables = club, [table for table in self.tables if table.club is club]
            own.bot_matches = self.bot_matches if club is self.clubs[0] else []
            totals["rounds"] += FaultRun.check(own, patience)["rounds"]
        return dict(totals)

    def kill_web(self):
        port = self.dice.choice(self.host.ports)
        stop(self.servers[port], signal.SIGKILL)
        self.servers[port] = self.serve(port)

    def freeze_web(self):
        self.freeze(self.servers[self.dice.choice(self.host.ports)])

    def repeat_tasks(self):
        """Every table's task once more in every club, whether or not the match is that club's."""
        matches = [match for table in self.tables for match in list(table.acknowledged)[-1:]]
        with Celery(broker=self.redis.url, set_as_current=False, fixups=[]) as sender:
            for key in [club.key for club in self.clubs]:
                for match in matches:
                    sender.send_task("tables.tasks.settle", [match], queue="settle", headers={"club": key})
