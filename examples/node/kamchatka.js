// A connection to a Kamchatka server, made from the proto files alone.

import { fileURLToPath } from "node:url";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";
import protobuf from "protobufjs";

const api = grpc.loadPackageDefinition(
  protoLoader.loadSync(
    ["board", "game_service", "player"].map((name) => `kamchatka/v1/${name}.proto`),
    {
      includeDirs: [fileURLToPath(new URL("../../proto", import.meta.url))],
      keepCase: true,
      enums: String,
      defaults: true,
    },
  ),
).kamchatka.v1;

// As much of google.rpc.Status and google.rpc.ErrorInfo as it takes to read a refusal.
const errorTypes = protobuf.parse(`
  syntax = "proto3";
  message Status { repeated Detail details = 3; }
  message Detail { string type = 1; bytes value = 2; }
  message ErrorInfo { string reason = 1; map<string, string> metadata = 3; }
`).root;

export class Refusal extends Error {
  constructor(error) {
    super(error.details);
    const [status] = error.metadata.get("grpc-status-details-bin");
    const details = status ? errorTypes.lookupType("Status").decode(status).details : [];
    const packed = details.find((detail) => detail.type.endsWith("/google.rpc.ErrorInfo"));
    const info = packed && errorTypes.lookupType("ErrorInfo").decode(packed.value);
    this.reason = info?.reason ?? grpc.status[error.code];
    this.metadata = info?.metadata ?? {};
  }
}

// No answer came, so the same request may be sent again.
const passing = (error) =>
  error.code === grpc.status.UNAVAILABLE || error.code === grpc.status.DEADLINE_EXCEEDED;
const pause = () => new Promise((resolve) => setTimeout(resolve, 500));

export class Connection {
  #metadata = new grpc.Metadata();
  #services;

  constructor(address) {
    this.#services = [api.BoardService, api.GameService, api.PlayerService].map(
      (Service) =>
        new Service(address, grpc.credentials.createInsecure(), {
          "grpc.max_reconnect_backoff_ms": 2000,
          "grpc.keepalive_time_ms": 30_000,
        }),
    );
  }

  async createPlayer(name) {
    const { token } = await this.call("CreatePlayer", { name, program: true });
    this.#metadata.set("authorization", `Bearer ${token}`);
  }

  // The request id makes a retry harmless. Messages without that field ignore it.
  async call(method, fields) {
    const request = { request_id: crypto.randomUUID(), ...fields };
    for (let tries = 1; ; tries++) {
      try {
        return await new Promise((resolve, reject) => {
          const options = { deadline: Date.now() + 10_000 };
          this.#service(method)[method](request, this.#metadata, options, (error, response) =>
            error ? reject(error) : resolve(response),
          );
        });
      } catch (error) {
        if (!passing(error) || tries === 20) throw new Refusal(error);
        await pause();
      }
    }
  }

  // The game now and after each change. The end of a stream is not the end of the game.
  async *watch(game_id) {
    for (;;) {
      const stream = this.#service("WatchGame").WatchGame({ game_id }, this.#metadata);
      try {
        for await (const { game } of stream) if (game) yield game;
      } catch (error) {
        if (!passing(error)) throw new Refusal(error);
      } finally {
        stream.on("error", () => {}).cancel();
      }
      await pause();
    }
  }

  close() {
    for (const service of this.#services) service.close();
  }

  #service(method) {
    return this.#services.find((service) => method in service);
  }
}
