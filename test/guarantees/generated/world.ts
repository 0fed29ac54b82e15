import { CountersignError } from '../../../src/errors.ts';
import { startBilling } from '../../steps/billing.ts';
import { startService } from '../../support/service.ts';
import { SHOP_SETTINGS } from '../../support/shop.ts';
import { startSmtp } from '../../support/smtp.ts';
import { openCompany } from './company.ts';

const ACTIONS = `const pay = (name) => ({
  name, collection: 'orders', form: { stated: { type: 'string', required: true } },
  async run({ records: [order], values: { stated }, data }) {
    await data.create('payments', { order_id: order.id, stated: stated.replace('AMOUNT', order.amount) });
  },
});
export default [pay('pay'), pay('guarded')];`;

const ROLES = {
  ...SHOP_SETTINGS.roles,
  clerk: {
    collections: { '*': { can: ['read', 'propose', 'create-in-workflow'] } },
    actions: { guarded: { can: ['trigger'], requireApproval: true } },
  },
};

const approval = { inbox: 'reviews' };
const RULES = {
  rows: { on: { create: 'payments' }, when: 'after.stated.endsWith("!")', approval },
  calls: { on: { connector: 'bank' }, when: 'values.body.stated.endsWith("!")', approval },
  'one free': {
    on: { create: 'payments' },
    when: 'after.stated.endsWith("?")',
    budget: { max: 1, per: '52w', by: 'after.order_id' },
    approval,
  },
};

/** How the bank answers, by what goes wrong, and whether it has paid by then. */
const REPLIES = {
  'broke after': { reply: { status: 502 }, isDone: true },
  'broke before': { reply: { status: 500 } },
  'hung up after': { reply: 'hang-up', isDone: true },
  'hung up before': { reply: 'hang-up' },
  busy: { reply: { status: 503 }, isCertain: true },
  refused: { reply: { status: 400 }, isCertain: true },
};
const CUT = () => new CountersignError('unavailable', 'The connection was cut.');

/** A server on the company's database, and the services that it calls. Each tells the history whose order is meant. */
export async function openWorld(start, engine, workflows) {
  const histories = new Map();
  const historyOf = (text) => histories.get(Number(/(\d+)</.exec(text)?.[1]));
  const company = await openCompany(engine);

  const bank = await startService(async ({ body: { stated } }) => {
    const history = historyOf(stated);
    const { reply = {}, ...outcome } = REPLIES[history.mishap(Object.keys(REPLIES))] ?? {
      isDone: true,
      isCertain: true,
    };
    await history.called(stated, outcome);

    return reply;
  });
  const { billing, settings } = await startBilling();
  billing.onCall = () => {
    const { customer: stated } = billing.calls.pop();

    return historyOf(stated).called(stated, { isDone: true, isCertain: true });
  };
  const smtp = await startSmtp({
    refuse: ({ text }) => historyOf(text).called(text, { isDone: true, isCertain: true }),
  });

  const server = await start({
    workflows,
    files: { 'actions.mjs': ACTIONS },
    settings: {
      database: company.url,
      collections: {},
      roles: ROLES,
      rules: RULES,
      email: smtp.settings,
      connectors: { ...settings.connectors, bank: { type: 'http', url: bank.url } },
      limits: { triggersPerMinute: 1_000_000, webhookPerMinute: 1_000_000 },
    },
  });

  // The connection to the company's database is cut just before a commit, or after it and before the answer.
  const { database } = server.core;
  const { writingAs } = database;
  database.writingAs = (grants) => {
    const writer = writingAs(grants);

    return {
      ...writer,
      async apply(set, hooks) {
        const when = historyOf(JSON.stringify(set.writes))?.mishap(['cut before', 'cut after']);
        const applied = await writer.apply(
          set,
          when === 'cut before' ? { ...hooks, after: () => Promise.reject(CUT()) } : hooks,
        );
        if (when) throw CUT();

        return applied;
      },
    };
  };

  return { server, company, histories };
}
