// A race room on boardgame.io: everyone moves at once and sees only their own board. It stores nothing.
import { ActivePlayers } from "boardgame.io/dist/cjs/core.js";
import { Server } from "boardgame.io/dist/cjs/server.js";
import { gameFrom, home, play } from "./referee.js";

const race = {
  name: "race",
  disableUndo: true,
  turn: { activePlayers: ActivePlayers.ALL },
  setup: ({ ctx }, { position, rules }) => ({
    games: Array(ctx.numPlayers).fill(gameFrom(position, rules)),
    home: Array(ctx.numPlayers).fill(0),
  }),
  playerView: ({ G, playerID }) => ({ home: G.home, game: G.games[playerID] }),
  moves: {
    move: {
      ignoreStaleStateID: true,
      move({ G, playerID }, move) {
        const game = play(G.games[playerID], move);
        return { games: G.games.with(playerID, game), home: G.home.with(playerID, home(game)) };
      },
    },
  },
};

// The port may be an options object for listen(), which is the only way to name an address.
await Server({ games: [race], origins: false }).run({ port: { port: Number(process.argv[2]), host: "127.0.0.1" } });
