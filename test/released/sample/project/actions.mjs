const collection = 'customers';
const form = { ending: { enum: ['refuse', 'throw', 'hang'] } };

function countVisit(data, customer, more = {}) {
  return data.update(collection, customer.id, { visits: customer.visits + 1, ...more });
}

/** Hangs while a store is being written, so that the server can be killed in the middle of an action. */
function hang() {
  return process.env.WRITING_STORE ? new Promise(() => {}) : undefined;
}

async function visit({ records, values, data, refuse }) {
  if (values.ending === 'refuse') refuse('A sample refusal.');
  for (const customer of records) await countVisit(data, customer);

  if (values.ending === 'throw') throw new Error('A sample fault.');
  if (values.ending === 'hang') await hang();

  return `Visited ${records.length}.`;
}

export default [
  { name: 'visit', collection, form, run: visit },
  { name: 'visit-now', collection, form, run: visit },
  { name: 'visit-many', collection, scope: 'bulk', form, run: visit },
  {
    name: 'visit-any',
    collection,
    scope: 'global',
    form: { customerId: { type: 'number', required: true } },
    async run({ values, data }) {
      await countVisit(data, await data.get(collection, values.customerId));

      return 'Visited somebody.';
    },
  },
  {
    name: 'visit-once',
    collection,
    idempotent: true,
    async run({ records: [customer], data, idempotencyKey }) {
      if (customer.note !== idempotencyKey) await countVisit(data, customer, { note: idempotencyKey });
      await hang();

      return 'Visited once.';
    },
  },
  {
    name: 'attach',
    collection,
    form: { scan: { type: 'file', required: true } },
    async run({ records: [customer], values: { scan }, data }) {
      await countVisit(data, customer, { note: `${scan.name}: ${scan.buffer}` });

      return 'Attached.';
    },
  },
];
