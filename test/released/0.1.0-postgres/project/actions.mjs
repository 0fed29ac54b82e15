// Hangs while a store is being written, so that the server can be killed in the middle of a step.
const run = () => (process.env.WRITING_STORE ? new Promise(() => {}) : 'Done');

export default [
  { name: 'once', collection: 'customers', scope: 'single', run },
  { name: 'repeatable', collection: 'customers', scope: 'single', idempotent: true, run },
  {
    name: 'visit',
    collection: 'customers',
    scope: 'single',
    form: { note: { type: 'string' } },
    async run({ records: [customer], values, data }) {
      await data.update('customers', customer.id, { note: values.note, visits: customer.visits + 1 });

      return 'Visited';
    },
  },
];
