// node server.js PORT [DATABASE_URL]. With no database, games are kept in memory.

const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");
const farkel = require("./farkel.js");

const [port, databaseUrl] = process.argv.slice(2);
// By default, Sequelize prints every query and has five connections.
const db = databaseUrl && new PostgresStore(databaseUrl, { logging: false, pool: { max: 20 } });

// `port` goes to Node's `listen` as it is, which is the only way to name a host.
Server({ games: [farkel], db, origins: false }).run({
  port: { port: Number(port), host: "127.0.0.1" },
});
