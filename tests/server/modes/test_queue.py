from collections import Counter
from itertools import combinations, count
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crescent_server.modes.quick.queue import ANSWER_MS, FILL_MS, Queue, Rival, Ticket, Wish, grouped

_ids = count()


def wish(player, node="n", mode="easy", since=0, bot=False, alone_at=None):
    rival = Rival(id=player, bot=bot)
    return Wish(Ticket(id=str(next(_ids)), node=node, player=rival, mode=mode, rating=1000, since=since), alone_at)


def turn(queue, wishes, now, node="n", silent="", seated=(), blocks=()):
    """Through its stored form. Every wish but the silent ones then answers its call."""
    queue = Queue.model_validate_json(queue.model_dump_json(exclude_defaults=True))
    queue.follow(node, wishes, seated, now)
    queue.match(now, lambda: f"R{next(_ids)}")
    for each in wishes:
        ticket = queue.tickets.get(each.ticket.player.id)
        if ticket and ticket.call and ticket.player.id not in silent:
            each.answered = ticket.call.room
            called = {other.player.id for other in queue.called_to()[ticket.call.room]}
            each.avoids |= {blocked for player, blocked in blocks if player == ticket.player.id and blocked in called}
    return queue


def races(queue):
    return {
        "".join(sorted(rival.id for rival in ticket.match.players)) for ticket in queue.tickets.values() if ticket.match
    }


@given(st.lists(st.integers(0, 3000), min_size=2, max_size=60))
def test_everyone_is_in_one_group_of_two_to_four_and_no_two_groups_overlap_in_rating(ratings):
    groups = sorted(grouped(ratings, int))
    assert [rating for group in groups for rating in group] == sorted(ratings)
    assert all(2 <= len(group) <= 4 for group in groups)


def test_four_race_together_unless_they_are_two_distant_pairs():
    assert len(grouped([1000, 1050, 1100, 1150], int)) == 1
    assert sorted(grouped([1000, 1600, 1010, 1590], int)) == [[1000, 1010], [1590, 1600]]


def test_only_the_same_way_to_play_meets_and_programs_keep_to_themselves():
    wishes = [wish("a"), wish("b", mode="sprint"), wish("c", bot=True), wish("d")]
    assert races(turn(turn(Queue(), wishes, FILL_MS), wishes, FILL_MS)) == {"ad"}


@pytest.mark.parametrize(("players", "expected"), [("abx", {"ab"}), ("ax", set())])
def test_a_player_who_does_not_answer_is_in_no_race(players, expected):
    wishes = [wish(player) for player in players]
    queue = turn(Queue(), wishes, FILL_MS, silent="x")
    queue = turn(queue, wishes, FILL_MS + ANSWER_MS - 1, silent="x")
    assert races(queue) == set()
    queue = turn(queue, wishes, FILL_MS + ANSWER_MS, silent="x")
    assert (races(queue), set(queue.tickets)) == (expected, set(players) - {"x"})


def test_nobody_gives_up_while_somebody_else_is_there():
    assert turn(Queue(), [wish("a", alone_at=0)], 0).tickets == {}
    assert set(turn(Queue(), [wish("a", alone_at=0), wish("b")], 0).tickets) == {"a", "b"}


@pytest.mark.parametrize("turns", ["nmnm", "mnmn"])
def test_of_a_players_two_requests_the_later_stands(turns):
    queue, wishes = Queue(), {"n": wish("a"), "m": wish("a", node="m", since=1)}
    for node in turns:
        queue = turn(queue, [wishes[node]], 1, node=node)
    assert queue.tickets == {"a": wishes["m"].ticket}


def test_a_player_who_comes_back_on_another_node_keeps_the_race_that_was_made():
    wishes = [wish("a"), wish("b")]
    queue = turn(turn(Queue(), wishes, FILL_MS), wishes, FILL_MS)
    queue.drop_stale(lambda _ticket: True, FILL_MS)
    queue = turn(queue, [wish("a", node="m", since=FILL_MS)], FILL_MS, node="m")
    assert queue.tickets["a"].node == "m" and queue.tickets["a"].match == queue.tickets["b"].match is not None


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_order_of_the_nodes_turns_each_player_gets_one_race_with_those_who_get_it_too(seed):
    random, queue, got = Random(seed), Queue(), {}
    arriving = [wish(f"p{number}", random.choice("nmo"), since=random.randrange(5000)) for number in range(30)]
    waiting, seated = {node: [] for node in "nmo"}, set()
    for now in range(0, 20_000, 50):
        node = random.choice("nmo")
        waiting[node] = [each for each in arriving if each.ticket.node == node and each.ticket.since <= now]
        queue = turn(queue, waiting[node], now, node, seated=seated)
        for each in waiting[node]:
            if (ticket := queue.tickets.get(each.ticket.player.id)) and ticket.match:
                got[ticket.player.id] = ticket.match
                seated.add(ticket.id)
                arriving.remove(each)
    sizes = Counter(match.room for match in got.values())
    assert len(arriving) == len(queue.tickets) <= 1
    assert all(sizes[match.room] == len(match.players) for match in got.values())


@given(st.sets(st.tuples(st.sampled_from("abcdefg"), st.sampled_from("abcdefg")), max_size=20))
def test_no_block_is_crossed_and_no_two_who_may_meet_are_left_waiting(blocks):
    wishes, queue = [wish(player) for player in "abcdefg"], Queue()
    for _ in range(25):
        queue = turn(queue, wishes, FILL_MS, blocks=blocks)
    apart = {frozenset(pair) for pair in blocks}
    waiting = [player for player, ticket in queue.tickets.items() if not ticket.match]
    assert not [pair for race in races(queue) for pair in combinations(race, 2) if frozenset(pair) in apart]
    assert all(frozenset(pair) in apart for pair in combinations(waiting, 2))
