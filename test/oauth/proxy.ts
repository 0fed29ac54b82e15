import { request as send } from 'node:http';
import { listenOnLoopback } from '../support/loopback.ts';

/** A reverse proxy on loopback. `change` may alter the request's headers, or return false to answer 404. */
export function startProxy(target: () => string, change: (request) => unknown = () => {}) {
  return listenOnLoopback((request, response) => {
    if (change(request) === false) return void response.writeHead(404).end();

    const { method, headers, url: path } = request;
    const upstream = send(
      { host: '127.0.0.1', port: new URL(target()).port, method, path, headers },
      (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(upstream.on('error', () => response.writeHead(502).end()));
  });
}
