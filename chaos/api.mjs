import { setTimeout as sleep } from 'node:timers/promises';
import { send } from '../bench/rig/calls.mjs';

const MAX_ATTEMPTS = 600;

/** Repeats what is safe to repeat until it is acknowledged. */
export async function insist(attempt) {
  for (let attempts = 1; ; attempts++) {
    try {
      return await attempt();
    } catch (error) {
      if (attempts === MAX_ATTEMPTS) throw error;
      await sleep(100);
    }
  }
}

export const isRefusal = (error) => /^\w+ \S+: 4\d\d /.test(error.message);

/** The HTTP API, on each of the fleet's servers in turn. */
export function apiOf(fleet, admin) {
  let turn = 0;
  const port = () => fleet.ports()[turn++ % fleet.ports().length];
  const get = (path, token = admin) => send(port(), token, 'GET', path);

  return {
    port,
    get,
    write: (method, path, body, { token = admin, headers } = {}) =>
      send(port(), token, method, path, {
        body,
        headers: { 'content-type': 'application/json', ...headers },
      }),
    async everyItem(path) {
      const items = [];

      for (let cursor = ''; cursor !== null; ) {
        const page = await get(
          `${path}${path.includes('?') ? '&' : '?'}limit=200${cursor && `&cursor=${cursor}`}`,
        );
        items.push(...page.items);
        cursor = page.nextCursor;
      }

      return items;
    },
  };
}
