"""The programs. A command runs in the test's own process, unless being a process is part of what is tested."""

import asyncio
import json
import re
import signal
import socket
import stat
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from crescent_shared.game.record import FORMAT, Record
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from tests.client_cli.command_line import crescent
from tests.support.events import create
from tests.support.lines import SEED, known_win, winning_line
from tests.support.programs import AS_OPERATORS_DO, PlainClient, Server, eventually, free_port, http_get, run
from tests.support.tables import table
from tests.support.wire import Peer, race


def drawn_game(text, **rules):
    piles = re.findall(r"^[a-p]: (.*)$", text, re.MULTILINE)[:16]
    return table(*(pile.replace("[", "").replace("]", "") for pile in piles), **rules)


@asynccontextmanager
async def ann_and_boris_racing(url, home):
    with PlainClient(home, "host", "--server", url, "--countdown", 0) as ann:
        await ann.see("Your name:")
        ann.type("Ann")
        invitation = (await ann.see(r"this computer only\):\n  (http://\S+/r/\w+)"))[1]
        with PlainClient(home, "join", invitation, "--name", "Борис") as boris:
            boris.type("ready")
            await ann.see(r"Борис +0 +ready")
            ann.type("start")
            await ann.see("Time left")
            await boris.see("Time left")
            yield ann, boris


async def ann_wins(ann, boris):
    ann.type(*winning_line(drawn_game(ann.text)))
    await boris.see("Ann: 96/96 home, all home")
    boris.type("*", "stop")  # a race is ranked only if two have moved
    await boris.see(r"Ranked\.")


async def test_two_client_processes_race_one_deal_to_a_win(tmp_path, maybe_redis):
    with Server(tmp_path, maybe_redis, launcher=AS_OPERATORS_DO) as server:
        async with ann_and_boris_racing(server.address, tmp_path / "home") as (ann, boris):
            assert drawn_game(ann.text).position == drawn_game(boris.text).position
            await ann_wins(ann, boris)
            await ann.see(r"1 +Ann +96")
            boris.process.stdin.close()
            await eventually(lambda: boris.process.poll() == 0)


async def test_a_rivals_chat_and_progress_are_told(sqlite_site, tmp_path):
    await sqlite_site.start()
    async with ann_and_boris_racing(sqlite_site.url, tmp_path / "home") as (ann, boris):
        boris.type("say good luck", winning_line(drawn_game(boris.text))[0].upper().replace(">", " > "))
        await ann.see("<Борис> good luck")
        await ann.see(r"Борис: \d+/96")


@pytest.fixture(scope="module")
def won_race(tmp_path_factory):
    """A server on which Ann has beaten Борис, and the folder that they share."""
    folder = tmp_path_factory.mktemp("won")

    async def play():
        async with ann_and_boris_racing(server.address, folder / "home") as players:
            await ann_wins(*players)

    with Server(folder) as server:
        asyncio.run(play())
        yield SimpleNamespace(url=server.url, home=folder / "home")


@pytest.mark.parametrize(
    ("command", "pattern"),
    [
        ("leaderboard wins", r"1 +Ann +1\n"),
        ("--name Борис stats --json", '"rank": 2'),
        ("history", "1/2"),
        ("replay --review", "This game was won"),
        ("challenge", "/c/"),
    ],
)
def test_a_lookup_shows_the_race(won_race, command, pattern):
    assert re.search(pattern, crescent(*command.split(), home=won_race.home).out)


def test_the_winners_record_verifies(won_race):
    record = run("crescent", "record", home=won_race.home).stdout
    assert "valid, won, 96/96" in run("crescent", "verify", "-", input=record).stdout


def test_a_link_code_carries_an_identity_to_another_computer(won_race, tmp_path):
    code = re.search(r"\w{4}-\w{4}-\w{4}", crescent("link", home=won_race.home).out)[0]
    assert "You are now Ann" in crescent("link", code, "--server", won_race.url, home=tmp_path).out
    assert json.loads(crescent("stats", "--json", home=tmp_path).out)["wins"] == 1


def test_only_the_user_can_read_the_tokens(won_race):
    secrets = [path for path in won_race.home.rglob("*.json") if "tokens" in path.read_text()]
    assert len(secrets) == 2 and {stat.S_IMODE(path.stat().st_mode) for path in secrets} == {0o600}


@pytest.mark.parametrize("command", ["host --time-limit 999999", "tournament create Cup --best-of 99", "record ?"])
def test_a_value_that_the_model_refuses_is_explained_in_one_line(won_race, command):
    assert crescent(*command.split(), home=won_race.home, status=1).err.count("\n") == 1


async def test_plain_mode_goes_on_after_a_mistake(won_race, tmp_path):
    with PlainClient(
        tmp_path, "host", "--server", won_race.url, "--name", "Cy", "--seed", SEED, "--countdown", 0
    ) as ann:
        ann.type("set time_limit 0", "set colour red", "bot brutal", "say " + "x" * 501, "start", "a a")
        await ann.see("is already there")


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


def serving(tmp_path, port):
    flags = ["host", "--serve", "--port", port, "--name", "Ann", "--countdown", 0, "--seed", SEED]
    return PlainClient(tmp_path / "ann", *flags, CRESCENT_POOL_SIZE="0")


@asynccontextmanager
async def bob_racing_on_anns_server(tmp_path, port):
    with serving(tmp_path, port) as ann:
        code = (await ann.see(rf":{port}/r/(\w+)"))[1]
        flags = ["--server", f"localhost:{port}", "--name", "Bob"]
        with PlainClient(tmp_path / "bob", "join", code.lower(), *flags) as bob:
            bob.type("ready", *known_win()[:9])
            await ann.see(r"Bob +0 +ready")
            ann.type("start")
            await ann.see(r"Bob: [1-9]")
            yield ann, bob


async def test_host_serve_warns_before_quitting_on_others(tmp_path):
    async with bob_racing_on_anns_server(tmp_path, free_port()) as (ann, bob):
        ann.process.send_signal(signal.SIGINT)
        await ann.see("Others are playing")
        ann.type("quit")
        await bob.see("Connection lost")
        await eventually(lambda: ann.process.poll() == 0)


async def test_host_serve_resumes_its_race_with_the_moves_made_meanwhile(tmp_path):
    port = free_port()
    async with bob_racing_on_anns_server(tmp_path, port) as (ann, bob):
        ann.type("quit", "quit")
        await eventually(lambda: ann.process.poll() == 0)
        bob.type(*known_win()[9:])
        with serving(tmp_path, port) as again:
            await again.see("Bob: 96/96 home, all home")


async def test_host_serve_leaves_no_server_when_it_is_killed(tmp_path):
    port = free_port()
    with serving(tmp_path, port) as ann:
        await ann.see(rf":{port}/r/")
    await eventually(lambda: http_get(f"http://127.0.0.1:{port}/healthz")[0] == 0)


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    """Two rounds, played to the end by two bots and by =Анна from a roster."""
    folder = tmp_path_factory.mktemp("cup")
    (folder / "roster.csv").write_bytes("Имя;Клуб\r\n=Анна;x\r\n".encode("cp1251"))

    def boss(*arguments):
        return crescent("tournament", *arguments, "--server", server.url, "--name", "Boss", home=folder / "boss").out

    async def play(link, personal):
        with (
            PlainClient(folder / "anna", "tournament", "join", personal) as anna,
            PlainClient(folder / "bots", "bot", link, "--count", 2, "--speed", 5000) as bots,
        ):
            await bots.see("(?s)joined.*joined")
            await anna.see("Players entered: 3")
            boss("next", link)
            for number in (1, 2):
                await anna.see(rf"(?s)round {number} of 2.*Time left")
                anna.type("*", "stop")
            await eventually(lambda: None not in (anna.process.poll(), bots.process.poll()), 60)
            return anna.process.returncode, bots.process.returncode

    with Server(folder) as server:
        flags = ["--rounds", 2, "--auto", 0, "--countdown", 0, "--roster", folder / "roster.csv", "--registration"]
        created = boss("create", "Cup", *flags)
        link, personal = re.findall(r"http://\S+", created)
        yield SimpleNamespace(boss=boss, link=link, created=created, statuses=asyncio.run(play(link, personal)))


def test_a_new_tournament_says_how_long_it_can_last(cup):
    assert "The longest it can last" in cup.created


def test_players_and_bots_exit_when_their_tournament_ends(cup):
    assert cup.statuses == (0, 0)


def test_a_correction_changes_the_standings_and_is_logged(cup):
    cup.boss("correct", cup.link, 1, "=анна", "1", "--reason", "test")
    assert re.search(r"=Анна +4 +3 +1 ", cup.boss("standings", cup.link)) and "test" in cup.boss("log", cup.link)


def test_a_csv_export_does_not_let_a_name_become_a_formula(cup, tmp_path):
    cup.boss("export", cup.link, tmp_path / "out.csv")
    assert "'=Анна" in (tmp_path / "out.csv").read_text("utf-8-sig")


def test_a_json_export_holds_the_record_of_every_run(cup, tmp_path):
    cup.boss("export", cup.link, tmp_path / "out.json")
    runs = json.loads((tmp_path / "out.json").read_bytes())["runs"]
    assert len([Record.from_json(run["record"]) for run in runs]) == 6


def test_deal_prints_the_starting_position():
    printed = json.loads(run("crescent", "deal", SEED, "--json").stdout)
    assert printed == Game.from_seed(SEED, Rules()).position.to_json()


def test_what_solve_prints_verifies_in_any_case_and_encoding(tmp_path):
    solved = crescent("solve", SEED, "2", "--rules", "casual", "--seconds", 30, "--json", home=tmp_path).out
    assert [json.loads(line)["solved"] for line in solved.splitlines()] == [True, True]
    (tmp_path / "records").write_text(solved.lower(), "utf-16")
    verified = crescent("verify", tmp_path / "records", "--json", home=tmp_path).out
    assert [json.loads(line)["state"] for line in verified.splitlines()] == ["won", "won"]


def test_verify_names_the_illegal_move_and_fails():
    record = json.dumps({"format": FORMAT, "seed": "1", "moves": ["*", "a>a"]})
    done = run("crescent", "verify", "-", "--json", input=record)
    verdict = json.loads(done.stdout)
    assert (done.returncode, verdict["state"]) == (1, "playing")
    assert (verdict["error"]["move"], verdict["error"]["code"]) == (2, "same_place")


def test_solo_gives_a_hint(tmp_path):
    assert "Hint:" in crescent("solo", SEED, home=tmp_path, typed="hint").out


def test_solo_speaks_the_locales_language(tmp_path):
    assert "перетасовок" in run("crescent", "solo", SEED, home=tmp_path, LANG="ru_RU.UTF-8").stdout


def test_solo_goes_on_from_the_saved_game(tmp_path):
    run("crescent", "solo", SEED, home=tmp_path, input="\n".join(known_win()[:5]))
    run("crescent", "solo", home=tmp_path, input="*")
    assert json.loads(run("crescent", "solo", "--export", home=tmp_path).stdout)["moves"] == [*known_win()[:5], "*"]


def test_the_shell_completes_a_command():
    done = run("crescent", _CRESCENT_COMPLETE="complete_bash", COMP_WORDS="crescent so", COMP_CWORD="1")
    assert "solo" in done.stdout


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
        (["rooms", "--server", "CLOSED", "--name", "A"], 1, "no connection could be made"),
        (["--lang", "ru", "rooms", "--server", "CLOSED", "--name", "A"], 1, "не удалось установить соединение"),
        (["link", "--server", "CLOSED"], 1, "--name"),
    ],
)
def test_a_mistake_gets_a_sentence(tmp_path, arguments, status, words):
    arguments = [word.replace("CLOSED", f"localhost:{free_port()}") for word in arguments]
    assert words in crescent(*arguments, home=tmp_path, status=status).err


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


async def test_metrics_are_served_only_on_their_own_port(tmp_path):
    metrics = free_port()
    with Server(tmp_path, None, "--metrics-port", metrics) as server:
        ann = await (await Peer.open(server.url)).hello(name="Ann")
        assert b"crescent_connections 1.0" in http_get(f"http://127.0.0.1:{metrics}/metrics")[2]
        assert http_get(f"{server.url}/metrics")[0] == 404
        await ann.close()


async def test_the_debug_log_holds_no_token_and_no_live_seed(tmp_path, redis):
    with Server(tmp_path, redis, "--log-level", "debug") as server:
        ann = await (await Peer.open(server.url)).hello(name="Ann")
        await race(ann, seed="live seed")
        await ann.close()
        server.terminate()
    assert ann.token not in server.log.read_text() and "live seed" not in server.log.read_text()


async def test_sigterm_ends_the_server_cleanly_though_clients_do_not_answer(tmp_path, redis):
    with Server(tmp_path, redis, launcher=AS_OPERATORS_DO) as server:
        ann = await (await Peer.open(server.url)).hello(name="Ann")
        await race(ann)
        ann.socket.transport.pause_reading()
        with socket.create_connection(("127.0.0.1", server.port)):
            assert server.terminate() == 0
        ann.socket.transport.abort()
    assert "Traceback" not in server.log.read_text()


async def test_a_server_that_hangs_up_without_a_word_is_said_not_to_answer(tmp_path):
    async def hang_up(reader, writer):
        await reader.read(4096)
        writer.close()

    async with await asyncio.start_server(hang_up, "127.0.0.1", 0) as server:
        url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        done = await asyncio.to_thread(run, "crescent", "rooms", "--server", url, "--name", "A", home=tmp_path)
    assert "it does not answer" in done.stderr


async def test_a_bot_that_comes_to_a_closed_tournament_says_that_it_only_asks(sqlite_site, tmp_path):
    code = await create(await sqlite_site.player("Boss"), registration=False)
    with PlainClient(tmp_path, "bot", code, "--server", sqlite_site.url, "--name", "Late") as bot:
        await bot.see("Asking to be admitted: Late")
