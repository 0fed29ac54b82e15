// The sample company's own functions. A real one would also call its payment provider or its file store here.

const REASONS = ['Charged twice', 'Item never arrived', 'Other'];
const DOCUMENT_TYPES = ['application/pdf', 'image/jpeg', 'image/png'];

/** @type {import('countersign').ActionDefinition[]} */
export default [
  {
    name: 'refund',
    collection: 'orders',
    scope: 'single',
    description: 'Refunds a paid order in full.',
    form: ({ reason }) => ({
      reason: { type: 'string', required: true, label: 'Reason', enum: REASONS },
      ...(reason === 'Other' && { details: { type: 'string', required: true, label: 'What happened?' } }),
    }),
    async run({ records: [order], values, data, refuse }) {
      if (order.status !== 'paid')
        refuse(`Only a paid order can be refunded, and this one is ${order.status}.`);

      await data.update('orders', order.id, {
        status: 'refunded',
        refund_reason: values.details ?? values.reason,
      });

      return `Refunded ${order.total} ${order.currency} for ${order.reference}.`;
    },
  },
  {
    name: 'attach-document',
    collection: 'customers',
    scope: 'single',
    description: "Records a document in the customer's KYC file.",
    form: {
      kind: {
        type: 'string',
        required: true,
        label: 'Kind',
        enum: ['passport', 'identity-card', 'proof-of-address'],
      },
      file: { type: 'file', required: true, label: 'Document', description: 'A PDF, JPEG or PNG' },
    },
    async run({ records: [customer], values: { kind, file }, data, refuse }) {
      if (!DOCUMENT_TYPES.includes(file.mimeType)) refuse('The document must be a PDF, a JPEG or a PNG.');

      await data.create('documents', {
        customer_id: customer.id,
        kind,
        file_name: file.name,
        uploaded_on: new Date().toISOString().slice(0, 10),
      });

      return `Recorded ${file.name} (${file.size} bytes) for ${customer.name}.`;
    },
  },
];
