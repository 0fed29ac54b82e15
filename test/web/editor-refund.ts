export const SUM = { id: 'sum', type: 'query', title: 'Add up', relation: 'orders' };
export const PAY = { id: 'pay', type: 'update-data', title: 'Pay', mode: 'auto', set: { note: 'Paid' } };
export const AMOUNT = { amount: { type: 'number', required: true } };

export const RULE = {
  id: 'rule',
  type: 'condition',
  title: 'Sort',
  options: [{ answer: 'Yes' }, { answer: 'No' }],
};
