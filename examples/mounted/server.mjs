import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { createCountersign } from 'countersign';
import express from 'express';

const dir = import.meta.dirname;
const shop = join(dir, 'shop.db');
if (!existsSync(shop)) new Database(shop).exec(readFileSync(join(dir, 'shop.sql'), 'utf8')).close();

const app = express();
const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1');
await once(server, 'listening');

const countersign = createCountersign({
  dir,
  basePath: '/flows',
  url: `http://localhost:${server.address().port}`,
});

app.use(countersign.handler);
app.use(express.json());
app.get('/', (_request, response) => response.send('The host application. Countersign is at /flows.'));

const { url, firstAdminLink } = await countersign.start();

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, async () => {
    await countersign.stop();
    server.close().closeAllConnections();
  });
}

if (firstAdminLink) console.log(`Create the first admin: ${firstAdminLink}`);
console.log(`Assistants connect to ${url}/mcp`);
