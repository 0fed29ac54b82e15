import { ADDED } from './versions.ts';

/** An order's amount is high from here on, and then needs more people. */
export const HIGH = 10_000_000;

const CALLS = ['http', 'tool', 'email', 'action'];
export const expression = (source) => `\${{ ${source} }}`;
const amountFact = (source) => `[amount=@${expression(source)}]`;

/** What a block may use, and what has come before it. */
export const placeOn = (collection, outer = { way: [], gates: [], depth: -1 }) => ({
  ...outer,
  collection,
  depth: outer.depth + 1,
  way: [...outer.way],
  gates: [...outer.gates],
  amounts: collection === 'orders' ? ['record.amount'] : [],
  facts: [collection === 'orders' ? amountFact('record.amount') : priceFact('record')],
  lists: [],
});

export const inside = (place, change) => ({
  ...structuredClone(place),
  depth: place.depth + 1,
  ...change,
});

export const priceFact = (row) => `[price${expression(`${row}.id`)}=@${expression(`${row}.price`)}]`;

export function addAmount(place, source) {
  place.amounts.push(source);
  place.facts.push(amountFact(source));
}

/** Draws single questions and effects, and notes in `drawn` what the judge must know of them. */
export function startDrawing(random, name) {
  const drawn = { name, workflows: {}, effects: {}, questions: { [ADDED.id]: { needs: 1 } } };
  const once = new Set();
  const isFirst = (what) => !once.has(what) && once.add(what);
  const chance = (oneIn) => random.below(oneIn) === 0;
  let count = 0;
  const newId = (kind) => `${kind}${++count}`;

  const someFacts = ({ facts }) =>
    random
      .shuffled(facts)
      .slice(0, 1 + random.below(2))
      .join('');
  const keyOf = (place, id) => (place.collection === 'items' ? `${id}/${expression('record.id')}` : id);

  function question(place, kind, rest = {}) {
    const id = newId(kind);
    drawn.questions[id] = { isPerItem: place.collection === 'items', ...rest };
    place.way.push(id);

    return { id, prompt: `<${keyOf(place, id)}>${someFacts(place)}` };
  }

  function approvalOf(place, id) {
    const needs = place.amounts.length > 0 && chance(3) ? 'by amount' : 1 + random.below(2);
    const byAmount = () => expression(`${random.oneOf(place.amounts)} >= ${HIGH} ? 2 : 1`);
    drawn.questions[id].needs = needs;

    return { inbox: 'reviews', count: needs === 'by amount' ? byAmount() : needs };
  }

  function effect(place, { lap = '', kinds = ['pay', 'pay', 'raise', 'discard', ...CALLS], ...traits } = {}) {
    const isOrder = place.collection === 'orders';
    const wanted = random.oneOf(kinds);
    const isTaken =
      (wanted === 'raise' && !isFirst(`raise ${place.collection}`)) ||
      (wanted === 'discard' && !(isOrder && isFirst('discard'))) ||
      (wanted === 'action' && !isOrder);
    const kind = isTaken ? 'pay' : wanted;
    const id = newId(kind);
    const order = expression(isOrder ? 'record.id' : 'record.order_id');
    const own = kind === 'raise' ? place.facts[0] : '';
    // The settings have a rule on what is marked with "!", and a budget on "?".
    const marks = { pay: ['!', '?'], discard: ['!', '?'], http: ['!'] }[kind];
    const mark = marks && !traits.isUnasked && chance(3) ? random.oneOf(marks) : '';
    const stated = `${order}<${keyOf(place, id)}>${lap}${own}${someFacts(place)}${mark}`;
    const payment = { create: 'payments', set: { order_id: order, stated } };
    const column = isOrder ? 'amount' : 'price';
    const step = {
      id,
      mode: 'auto',
      ...{
        pay: { type: 'change', writes: [payment] },
        discard: { type: 'change', writes: [payment, { delete: 'drafts', id: order }] },
        raise: { type: 'update-data', set: { [column]: expression(`record.${column} + 1`), memo: stated } },
        http: { type: 'http', connector: 'bank', method: 'POST', path: '/pay', body: { stated } },
        tool: {
          type: 'mcp-server',
          connector: 'billing',
          tool: 'charge',
          arguments: { customer: stated, amount: 1 },
        },
        email: { type: 'email', to: 'sample@example.com', subject: 'Paid', text: stated },
        action: { type: 'trigger-action', action: 'pay', values: { stated } },
      }[kind],
    };

    if (!traits.isUnasked && chance(3)) {
      drawn.questions[id] = { isPerItem: !isOrder };
      place.way.push(id);
      Object.assign(step, {
        mode: 'confirm',
        prompt: `<${keyOf(place, id)}>${chance(2) ? someFacts(place) : ''}`,
      });
      if (chance(2)) step.approval = approvalOf(place, id);
    }

    if (mark) {
      drawn.questions[id] = { isPerItem: !isOrder, ...drawn.questions[id], isRuled: true };
      step.prompt ??= `<${keyOf(place, id)}>`;
    }

    drawn.effects[id] = {
      kind,
      way: [...place.way],
      gates: [...place.gates],
      isCertain: !place.isOptional,
      ...traits,
    };

    return step;
  }

  return { drawn, chance, isFirst, newId, question, approvalOf, effect };
}
