"""Real terminals."""

import re

import psutil

from tests.support.lines import SEED, known_win
from tests.support.programs import Server, eventually
from tests.support.terminal import Terminal, keystrokes


async def test_two_terminals_race_to_a_win_by_keys_and_by_paste(tmp_path):
    line, flags = known_win(), ["--seed", SEED, "--countdown", 1]
    assert len(line) > 150
    with Server(tmp_path) as server, Terminal(tmp_path / "home", "host", "--server", server.address, *flags) as ann:
        await ann.see("Your name:")
        ann.type("Ann\n")
        with Terminal(tmp_path / "home", "join", (await ann.see(r"http://\S+"))[0], "--ascii", NO_COLOR="1") as bob:
            await bob.see("Ann is playing in another terminal")
            bob.type("Bob\n")
            await bob.see("Enter ready")
            bob.press("Enter")
            await ann.see(r"Bob +0 +ready")
            ann.press("Enter")
            await ann.see("Home 0/96")
            await bob.see("Home 0/96")
            bob.paste("\n".join(line[:150]))
            # The mouse moves between every two keys.
            ann.type(
                "".join(
                    f"{key}\x1b[<35;{index % 80 + 1};{index % 24 + 1}M" for index, key in enumerate(keystrokes(line))
                )
            )
            await ann.see(r"Ann +96 .* all home")
            await bob.see(r"Ann 96 . all home")
            assert bob.text.isascii()
            bob.type(keystrokes(line[150:]))
            for terminal in (ann, bob):
                await terminal.see("Enter rematch")
                assert re.search(rf"1 +Ann +96 +\S+ +{len(line)} +1", terminal.text) and re.search(
                    r"2 +Bob +96", terminal.text
                )
            bob.press("Enter")
            await ann.see("Ready for a rematch: Bob")
            ann.press("q")
            await ann.see("exit status 0")
            await bob.see(r"Bob +0 +host")


async def test_a_newcomer_gets_from_the_home_screen_to_a_solo_game_and_is_offered_the_lesson(tmp_path):
    with Terminal(tmp_path, "--lang", "ru") as terminal:
        await terminal.see("Играть одному")
        terminal.type("ы")
        await terminal.see("Как хотите играть")
        terminal.type("3")
        await terminal.see("Впервые играете")
        terminal.type(" к\n")
        await terminal.see("перетасовок: 2")
        terminal.tmux("resize-window", "-x", 150, "-y", 45)
        await eventually(lambda: "перетасовка" in terminal.text.splitlines()[44])


async def test_a_kill_gives_the_terminal_back(tmp_path):
    with Terminal(tmp_path, "solo", SEED) as terminal:
        await terminal.see("Home 0/96")
        (client,) = psutil.Process(int(terminal.tmux("display", "-p", "#{pane_pid}"))).children()
        client.terminate()
        await terminal.see("exit status 143")
        assert "Home 0/96" not in terminal.text
