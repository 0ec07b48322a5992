"""Which handler answers which request. Moves and pings are the session's own."""

from typing import Any

from crescent_server.gateway import identity, lookups, rooms, solo_rooms, tournaments
from crescent_server.gateway.session import Handler
from crescent_shared.protocol import requests

HANDLERS: dict[type[requests.Request[Any]], Handler] = {
    requests.Hello: identity.hello,
    requests.Link: identity.link,
    requests.Create: rooms.create,
    requests.Join: rooms.join,
    requests.Watch: rooms.watch,
    requests.Ready: rooms.ready,
    requests.Start: rooms.start,
    requests.Stop: rooms.stop,
    requests.End: rooms.end,
    requests.Leave: rooms.leave,
    requests.Rematch: rooms.rematch,
    requests.Configure: rooms.configure,
    requests.Kick: rooms.kick,
    requests.AddBot: rooms.add_bot,
    requests.Chat: rooms.chat,
    requests.Mute: rooms.mute,
    requests.Daily: solo_rooms.daily,
    requests.Challenge: solo_rooms.challenge,
    requests.Accept: solo_rooms.accept,
    requests.Rooms: lookups.rooms,
    requests.Record: lookups.record,
    requests.Race: lookups.race,
    requests.Leaderboard: lookups.leaderboard,
    requests.Stats: lookups.stats,
    requests.History: lookups.history,
    **{request: tournaments.act for request in requests.REQUESTS.values() if issubclass(request, requests.Act)},
    requests.TournamentRoster: tournaments.roster,
    requests.TournamentInvite: tournaments.invite,
    requests.TournamentCreate: tournaments.create,
    requests.TournamentJoin: tournaments.join,
    requests.TournamentWatch: tournaments.watch,
    requests.TournamentReport: tournaments.report,
    requests.TournamentExport: tournaments.export,
}
