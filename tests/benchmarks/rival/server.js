// node server.js PORT [FOLDER]: with a folder its flat-file store, else its memory store.
const http = require("node:http");
const { FlatFile, Origins, Server } = require("boardgame.io/server");
const game = require("./game");

const [port, dir] = process.argv.slice(2);

// It has no setting for the address, and would listen on every interface.
const listen = http.Server.prototype.listen;
http.Server.prototype.listen = function (number, ready) {
  return listen.call(this, number, "127.0.0.1", ready);
};

const db = dir ? new FlatFile({ dir, logging: false }) : undefined;
Server({ games: [game], db, origins: [Origins.LOCALHOST] }).run(Number(port));
