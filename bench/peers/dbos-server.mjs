// The benchmark's workflow on DBOS, behind a bare route. It runs in the folder where its packages are installed.
import { readFileSync } from 'node:fs';
import { DBOS } from '@dbos-inc/dbos-sdk';
import { PostgresDataSource } from '@dbos-inc/postgres-datasource';
import Fastify from 'fastify';
import postgres from 'postgres';

const { database, store } = JSON.parse(readFileSync(new URL('settings.json', import.meta.url)));
const { hostname: host, port, username, password, pathname } = new URL(database);
const connection = {
  host,
  port: Number(port),
  username,
  password,
  database: pathname.slice(1),
  onnotice() {},
};
const sql = postgres(connection);
const company = new PostgresDataSource('company', connection);

const read = DBOS.registerStep(
  async (table, id) => (await sql`select * from ${sql(table)} where id = ${id}`)[0],
  {
    name: 'read',
  },
);
const write = company.registerTransaction(
  async (table, id, values) => {
    const { client } = company;
    await client`update ${client(table)} set ${client(values)} where id = ${id}`;
  },
  { name: 'write' },
);
const workflow = DBOS.registerWorkflow(
  async (id) => {
    const order = await read('orders', id);
    const customer = await read('customers', order.customer_id);
    await read('regions', customer.region_id);
    await write('orders', id, { checks: order.checks + 1 });
    await write('customers', customer.id, { visits: customer.visits + 1 });

    return { runState: 'finished' };
  },
  { name: 'workflow' },
);

await PostgresDataSource.initializeDBOSSchema(connection);
DBOS.setConfig({ name: 'peer', systemDatabaseUrl: store, runAdminServer: false, logLevel: 'error' });
await DBOS.launch();

const server = Fastify().post('/runs/:id', ({ params }) => workflow(Number(params.id)));
await server.listen({ host: '127.0.0.1', port: 0 });
console.log(`Listening on port ${server.server.address().port}`);
