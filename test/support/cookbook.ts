import { cpSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import seed from '../../examples/demo/seed.mjs';
import { startServer } from './server.ts';
import { startService } from './service.ts';
import { startSmtp } from './smtp.ts';

export const WEBHOOK_SECRET = 'whsec_sample';

/** The demo's project and sample data with the cookbook's files added. `reply` plays the outside services. */
export async function startCookbook(reply?) {
  const [service, smtp] = [await startService(reply), await startSmtp()];
  const server = await startServer({ sql: '' });
  const addresses = {
    SMTP_URL: smtp.settings.url,
    PROCESSOR_URL: service.url,
    IDENTITY_URL: service.url,
    PAYMENTS_URL: service.url,
    PAYMENTS_SECRET: 'sample-secret',
    PAYMENTS_WEBHOOK_SECRET: WEBHOOK_SECRET,
  };
  const demo = parse(readFileSync('examples/demo/countersign.yaml', 'utf8'));
  const services = parse(
    readFileSync('examples/cookbook/services.yaml', 'utf8').replace(
      /\$\{(\w+)\}/g,
      (_, name) => addresses[name],
    ),
  );

  seed(server.shop);
  cpSync('examples/demo', server.dir, { recursive: true });
  cpSync('examples/cookbook', server.dir, { recursive: true });
  server.write('countersign.yaml', {
    ...demo,
    ...services,
    connectors: { ...demo.connectors, ...services.connectors },
  });
  await server.restart();

  const agent = await server.person({ email: 'sam@example.com' });
  const managers = [
    await server.person({ email: 'maya@example.com', role: 'manager' }),
    await server.person({ email: 'noor@example.com', role: 'manager' }),
  ];

  return {
    server,
    agent,
    managers,
    requests: service.requests,
    messages: smtp.messages,
    start: (name: string, recordId, inputs?) => server.run(name, recordId, { by: agent, inputs }),
    column: (sql: string) => server.shop.prepare(sql).pluck().all(),
  };
}

export const MERCHANT = {
  name: 'Sample Coffee',
  stores: [
    { name: 'Harbour', city: 'Lisbon' },
    { name: 'Station', city: 'Braga' },
  ],
};
