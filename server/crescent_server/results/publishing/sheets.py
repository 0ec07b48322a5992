"""Tables for spreadsheets and scripts: the headings are the same in every language, and figures stay numbers."""

from crescent_shared.protocol import replies
from crescent_shared.spreadsheet import Cell

Sheet = list[list[Cell]]


def leaderboard(board: replies.Leaderboard) -> Sheet:
    def cells(row: replies.Rank) -> list[Cell]:
        return [row.rank, row.id, row.name, row.value, row.time_ms, "provisional" if row.provisional else None]

    return [["rank", "id", "name", "value", "time_ms", "provisional"], *map(cells, board.rows)]


def race(reply: replies.Race) -> Sheet:
    absent = set(reply.result.absent)

    def cells(row: replies.Standing) -> list[Cell]:
        place = None if reply.result.void or row.id in absent else row.place
        return [place, row.id, row.name, row.state, row.home, row.moves, row.time_ms, "held" if row.held else None]

    return [["place", "id", "name", "state", "home", "moves", "time_ms", "held"], *map(cells, reply.result.standings)]


def rooms(listed: replies.Rooms) -> Sheet:
    def cells(row: replies.OpenRoom) -> list[Cell]:
        return [row.room, row.host, row.phase, row.player_count]

    return [["room", "host", "phase", "player_count"], *map(cells, listed.rooms)]


def season(table: replies.Season) -> Sheet:
    editions = [f"edition_{number}" for number in range(1, len(table.editions) + 1)]

    def cells(row: replies.Placing) -> list[Cell]:
        return [row.place, row.name, row.points, *row.rounds, " ".join(editions[number - 1] for number in row.dropped)]

    return [["place", "name", "points", *editions, "dropped_editions"], *map(cells, table.standings)]


def past_races(history: replies.History) -> Sheet:
    def cells(past: replies.PastRace) -> list[Cell]:
        own = past.standing
        place = None if past.outcome in ("absent", "void") else own.place
        return [past.finished, past.race, past.kind, past.title, past.player_count, place, own.home, own.time_ms]

    headings: list[Cell] = ["finished", "race", "kind", "title", "player_count", "place", "home", "time_ms"]
    return [headings, *map(cells, history.races)]
