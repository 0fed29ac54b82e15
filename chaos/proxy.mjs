import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Stands between Countersign and a loopback database, so that their connections can be cut. */
export async function cuttableProxy(databaseUrl) {
  const url = new URL(databaseUrl);
  const target = Number(url.port);
  const sockets = new Set();

  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: target, host: '127.0.0.1', noDelay: true });

    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from
        .on('error', () => to.destroy())
        .on('close', () => {
          sockets.delete(from);
          to.destroy();
        });
      from.pipe(to);
    }
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  url.port = server.address().port;

  return {
    url: url.href,
    cut() {
      for (const socket of sockets) socket.resetAndDestroy();
    },
  };
}
