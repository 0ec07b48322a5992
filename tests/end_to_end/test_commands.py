"""The programs, as processes."""

import json
import re
import signal
import socket
import stat

import pytest

from crescent_shared.game.record import FORMAT, Record
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from tests.support.lines import SEED, known_win, winning_line
from tests.support.programs import PlainClient, Redis, Server, eventually, free_port, http_get, run
from tests.support.tables import table
from tests.support.wire import Peer, race


def drawn_game(text, **rules):
    piles = re.findall(r"^[a-p]: (.*)$", text, re.MULTILINE)[:16]
    return table(*(pile.replace("[", "").replace("]", "") for pile in piles), **rules)


async def test_two_client_processes_race_to_a_win(tmp_path, maybe_redis):
    with (
        Server(tmp_path, maybe_redis) as server,
        PlainClient(tmp_path / "home", "host", "--server", server.address, "--countdown", 0) as ann,
    ):
        await ann.see("Your name:")
        ann.type("Ann")
        invitation = (await ann.see(r"this computer only\):\n  (http://\S+/r/\w+)"))[1]
        with PlainClient(tmp_path / "home", "join", invitation, "--name", "Борис") as boris:
            boris.type("ready")
            await ann.see(r"Борис +0 +ready")
            ann.type("start")
            await ann.see("Time left")
            await boris.see("Time left")
            assert drawn_game(ann.text).position == drawn_game(boris.text).position
            line = winning_line(drawn_game(ann.text))
            boris.type("a a", "say good luck", line[0].upper().replace(">", " "))
            await boris.see("is already there")
            await ann.see("<Борис> good luck")
            await ann.see(r"Борис: \d+/96")
            ann.type(*line)
            await boris.see("Ann: 96/96 home, won")
            boris.type("stop")
            await ann.see(r"1 +Ann +won +96")
            await boris.see("Ranked")
            boris.process.stdin.close()
            await eventually(lambda: boris.process.poll() == 0)
        home = tmp_path / "home"
        assert re.search(r"1 +Ann +1\n", run("crescent", "leaderboard", "wins", home=home).stdout)
        assert json.loads(run("crescent", "--name", "Борис", "stats", "--json", home=home).stdout)["rank"] == 2
        assert "1/2" in run("crescent", "history", home=home).stdout
        assert (
            "valid, won, 96/96"
            in run("crescent", "verify", "-", input=run("crescent", "record", home=home).stdout).stdout
        )
        assert "This game was won" in run("crescent", "replay", "--review", home=home).stdout
        assert "/c/" in run("crescent", "challenge", home=home).stdout
        code = re.search(r"\w{4}-\w{4}-\w{4}", run("crescent", "link", home=home).stdout)[0]
        assert (
            "You are now Ann" in run("crescent", "link", code, "--server", server.url, home=tmp_path / "other").stdout
        )
        assert json.loads(run("crescent", "stats", "--json", home=tmp_path / "other").stdout)["wins"] == 1
        secrets = [path for path in home.rglob("*.json") if "tokens" in path.read_text()]
        assert len(secrets) == 2 and {stat.S_IMODE(path.stat().st_mode) for path in secrets} == {0o600}


async def test_a_client_killed_at_move_40_returns_to_the_same_board(tmp_path):
    expected = Game.from_seed(SEED, Rules()).play_all([*known_win()[:39], "*"]).position
    with Server(tmp_path) as server:
        flags = ["--server", server.url, "--name", "Ann", "--seed", SEED, "--countdown", 0]
        with PlainClient(tmp_path / "home", "host", *flags) as first:
            first.type("start", *known_win()[:39], "reshuffle")
            code = (await first.see(r"/r/(\w+)"))[1]
            watcher = await (await Peer.open(server.url)).hello(name="Eve")
            await watcher.ok("watch", room=code)
            await watcher.next(where=lambda frame: any(row["moves"] == 40 for row in frame.get("players", [])))
        left = (await watcher.next("room", lambda room: not room["players"][0]["connected"]))["remaining_ms"]
        with PlainClient(tmp_path / "home", "join") as again:
            minutes, seconds = map(int, (await again.see(r"Time left: (\d+):(\d+)")).groups())
            assert drawn_game(again.text.replace("empty", "")).position.piles == expected.piles
            assert f"reshuffles left: {expected.reshuffles}" in again.text and (60 * minutes + seconds) * 1000 < left
        await watcher.close()


async def test_host_serve_warns_before_quitting_and_resumes_its_room(tmp_path):
    port = free_port()
    flags = ["host", "--serve", "--port", port, "--name", "Ann", "--countdown", 0, "--seed", SEED]
    with PlainClient(tmp_path / "ann", *flags, CRESCENT_POOL_SIZE="0") as ann:
        code = (await ann.see(rf":{port}/r/(\w+)"))[1]
        with PlainClient(
            tmp_path / "bob", "join", code.lower(), "--server", f"localhost:{port}", "--name", "Bob"
        ) as bob:
            bob.type("ready", *known_win()[:9])
            await ann.see(r"Bob +0 +ready")
            ann.type("start")
            await ann.see(r"Bob: [1-9]")
            ann.process.send_signal(signal.SIGINT)
            await ann.see("Others are playing")
            ann.type("quit")
            await bob.see("Connection lost")
            await eventually(lambda: ann.process.poll() == 0)
            bob.type(*known_win()[9:])
            with PlainClient(tmp_path / "ann", *flags, CRESCENT_POOL_SIZE="0") as again:
                await again.see(code)
                await again.see("Bob: 96/96 home, won")
    await eventually(lambda: http_get(f"http://127.0.0.1:{port}/healthz")[0] == 0)  # killed, it left no server


async def test_a_tournament_from_the_command_line_with_bots(tmp_path):
    (tmp_path / "roster.csv").write_bytes("Имя;Клуб\r\n=Анна;x\r\n".encode("cp1251"))
    with Server(tmp_path) as server:

        def boss(*arguments):
            done = run(
                "crescent", "tournament", *arguments, "--server", server.url, "--name", "Boss", home=tmp_path / "boss"
            )
            assert done.returncode == 0, done.stderr
            return done.stdout

        created = boss(
            "create",
            "Cup",
            "--rounds",
            2,
            "--auto",
            0,
            "--countdown",
            0,
            "--roster",
            tmp_path / "roster.csv",
            "--registration",
        )
        assert "The longest it can last" in created
        link, personal = re.findall(r"http://\S+", created)
        with (
            PlainClient(tmp_path / "anna", "tournament", "join", personal) as anna,
            PlainClient(tmp_path / "bots", "bot", link, "--count", 2, "--speed", 5000) as bots,
        ):
            await bots.see("(?s)joined.*joined")
            await anna.see("Players entered: 3")
            boss("next", link)
            for number in (1, 2):
                await anna.see(rf"(?s)round {number} of 2.*Time left")
                anna.type("*", "stop")
            await eventually(lambda: anna.process.poll() == bots.process.poll() == 0, 60)
        boss("correct", link, 1, "=анна", "1", "--reason", "test")
        assert re.search(r"=Анна +4 +3 +1 ", boss("standings", link)) and "test" in boss("log", link)
        boss("export", link, tmp_path / "out.csv")
        boss("export", link, tmp_path / "out.json")
    assert "'=Анна" in (tmp_path / "out.csv").read_text("utf-8-sig")
    assert (
        len([Record.from_json(run["record"]) for run in json.loads((tmp_path / "out.json").read_bytes())["runs"]]) == 6
    )


def test_offline_commands(tmp_path):
    assert (
        json.loads(run("crescent", "deal", SEED, "--json").stdout) == Game.from_seed(SEED, Rules()).position.to_json()
    )
    solved = run("crescent", "solve", SEED, "2", "--rules", "casual", "--seconds", 30, "--json").stdout
    assert [json.loads(line)["solved"] for line in solved.splitlines()] == [True, True]
    (tmp_path / "records").write_text(
        solved.lower() + json.dumps({"format": FORMAT, "seed": "1", "moves": ["*", "a>a"]}), "utf-16"
    )
    verified = run("crescent", "verify", tmp_path / "records", "--json")
    verdicts = [json.loads(line) for line in verified.stdout.splitlines()]
    assert (verified.returncode, [row["state"] for row in verdicts], verdicts[2]["error"]["move"]) == (
        1,
        ["won", "won", "playing"],
        2,
    )
    assert "Hint:" in run("crescent", "solo", SEED, home=tmp_path, input="\n".join([*known_win()[:5], "hint"])).stdout
    assert "перетасовок" in run("crescent", "solo", home=tmp_path, input="*", LANG="ru_RU.UTF-8").stdout
    assert json.loads(run("crescent", "solo", "--export", home=tmp_path).stdout)["moves"] == [*known_win()[:5], "*"]
    assert (
        "solo" in run("crescent", _CRESCENT_COMPLETE="complete_bash", COMP_WORDS="crescent so", COMP_CWORD="1").stdout
    )


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["deal", ""], 1, "1 to 64"),
        (["verify", "no-such-file"], 1, "No such file"),
        (["verify", "."], 1, "directory"),
        (["dance"], 2, "No such command"),
        (["solo", "--undo", "--face-down"], 1, "cannot be combined"),
        (["rooms", "--server", "ftp://x"], 1, "not a server"),
        (["join", "http://localhost/x"], 1, "looks like"),
        (["rooms", "--server", "CLOSED", "--name", "A"], 1, "Cannot reach"),
        (["rooms", "--server", "CLOSED"], 1, "--name"),
    ],
)
def test_a_mistake_gets_a_sentence(tmp_path, arguments, status, words):
    done = run("crescent", *(word.replace("CLOSED", f"localhost:{free_port()}") for word in arguments), home=tmp_path)
    assert done.returncode == status and words in done.stderr


def test_a_server_that_cannot_start_says_why_in_one_line(tmp_path):
    (tmp_path / "file").touch()
    with Server(tmp_path) as server:
        for flags, variables, words in (
            (["--data", tmp_path / "other", "--port", server.port], {}, "already in use"),
            ([*server.store_flags, "--port", 0], {}, "Another server is using"),
            (["--data", tmp_path / "file" / "data"], {}, "Cannot keep data"),
            ([], {"CRESCENT_REDIS": f"redis://:hunter2@127.0.0.1:{free_port()}"}, "Cannot use Redis at 127.0.0.1"),
            ([], {"CRESCENT_PORT": "many"}, "CRESCENT_PORT"),
        ):
            done = run("crescent-server", *flags, **variables)
            assert (
                done.returncode
                and words in done.stderr
                and done.stderr.count("\n") == 1
                and "hunter2" not in done.stderr
            )


async def test_logs_metrics_and_sigterm(tmp_path):
    metrics = free_port()
    with (
        Redis(tmp_path, durable=False) as redis,
        Server(tmp_path, redis, "--log-level", "debug", "--metrics-port", metrics) as server,
    ):
        ann = await (await Peer.open(server.url)).hello(name="Ann")
        await race(ann, seed="live seed")
        assert b"crescent_connections 1.0" in http_get(f"http://127.0.0.1:{metrics}/metrics")[2]
        assert http_get(f"{server.url}/metrics")[0] == 404
        ann.socket.transport.pause_reading()
        with socket.create_connection(("127.0.0.1", server.port)):
            assert server.terminate() == 0
        ann.socket.transport.abort()
    log = server.log.read_text()
    assert "Set appendonly yes" in log and ann.token not in log and "live seed" not in log and "Traceback" not in log
