// A race room on Colyseus: it referees, acknowledges and shares progress. It stores nothing.
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { gameFrom, home, play } from "./referee.js";

const Progress = schema({ home: t.uint8(), moves: t.uint16() });
const State = schema({ players: t.map(Progress) });

class Race extends Room {
  state = new State();

  onCreate({ position, rules, progressMs }) {
    this.start = gameFrom(position, rules);
    this.patchRate = progressMs;
    this.onMessage("move", (client, { seq, move }) => {
      const progress = this.state.players.get(client.sessionId);
      if (seq !== progress.moves + 1) throw new Error("out of order");
      client.userData = play(client.userData, move);
      progress.home = home(client.userData);
      progress.moves = seq;
      client.send("ack", { seq, home: progress.home });
    });
  }

  onJoin(client) {
    client.userData = this.start;
    this.state.players.set(client.sessionId, new Progress({ home: 0, moves: 0 }));
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("race", Race);
await server.listen(Number(process.argv[2]), "127.0.0.1");
