import { ALL_TRIGGERS } from '../../support/shop.ts';
import { addAmount, expression, HIGH, inside, placeOn, priceFact, startDrawing } from './drawing.ts';

/**
 * Draws a workflow on orders, with its sub-workflows, from every kind of step. Each question and each effect spells
 * out the values that it draws on, as `[name=value]`, which is all that the judge goes by. `effects` says, by step,
 * which questions and gates lie on the way to it.
 */
export function drawWorkflow(random, name) {
  const { drawn, chance, isFirst, newId, question, approvalOf, effect } = startDrawing(random, name);

  /** A step that does nothing, for ways to meet at. */
  const junction = () => ({ id: newId('join'), type: 'get-data', fields: ['id'] });

  function subWorkflow(place, collection, change) {
    const child = placeOn(collection, { ...place, ...change });
    const steps = sequence(child, 1 + random.below(3));
    const workflow = `${name} ${newId('child')}`;
    const output = child.amounts.length > 0 ? { amount: expression(random.oneOf(child.amounts)) } : undefined;
    drawn.workflows[workflow] = { collection, steps: [...steps, { id: newId('end'), type: 'end', output }] };

    return { child, workflow };
  }

  const ANYWHERE = {
    effect: (place) => [effect(place)],
    guideline: () => [{ id: newId('note'), type: 'guideline' }],
    timer: () => [{ id: newId('timer'), type: 'wait', for: '1m' }],
    choice: (place) => [
      { ...question(place, 'choice'), type: 'condition', mode: 'manual', options: [{ answer: 'Go' }] },
    ],
    approval(place) {
      const asked = question(place, 'approve');

      return [{ ...asked, type: 'guideline', approval: approvalOf(place, asked.id) }];
    },
    fallback(place) {
      const call = effect(place, { kinds: ['http'], isCertain: false, isUnasked: true });
      const other = effect(place, { kinds: ['pay'], isCertain: false, isUnasked: true, insteadOf: call.id });
      const after = junction();

      return [{ ...call, onError: other.id, next: after.id }, other, after];
    },
  };

  const ON_AN_ORDER = {
    read(place) {
      const id = newId('read');
      addAmount(place, `steps.${id}.amount`);

      return [{ id, type: 'get-data', fields: ['amount', 'reference'] }];
    },
    link(place) {
      const id = newId('link');
      place.facts.push(`[credit=${expression(`steps.${id}.id`)}@${expression(`steps.${id}.credit`)}]`);

      return [{ id, type: 'load-related-record', relation: 'account' }];
    },
    pick(place) {
      const id = newId('pick');
      drawn.questions[id] = { isPick: true };
      place.facts.push(priceFact(`steps.${id}`));

      return [{ id, type: 'load-related-record', relation: 'items', prompt: `<${id}>` }];
    },
    list(place) {
      const id = newId('list');
      const rows = `steps.${id}.records.map(row, string(row.id) + "@" + string(row.price)).join(",")`;
      place.facts.push(`[items=${expression(rows)}]`);
      place.lists.push(id);

      return [{ id, type: 'query', relation: 'items', sort: { field: 'id', ascending: true } }];
    },
    sum(place) {
      const id = newId('sum');
      place.facts.push(`[sum=@${expression(`steps.${id}.total`)}]`);

      return [{ id, type: 'query', relation: 'items', aggregate: { total: { sum: 'price' } } }];
    },
    escalation: (place) =>
      place.isInBranch || !isFirst('escalation')
        ? []
        : [{ id: newId('handover'), type: 'escalation', inbox: 'reviews' }],
    required(place) {
      const step = effect(place, { kinds: ['pay'], isCertain: false, isUnasked: true, requiresLow: true });
      const after = junction();

      return [{ ...step, require: `${random.oneOf(place.amounts)} < ${HIGH}`, onError: after.id }, after];
    },
    gate(place) {
      const asked = question(inside(place), 'gate', { needs: 1 + random.below(2) });
      const after = junction();
      const options = [
        { answer: 'High', when: `${random.oneOf(place.amounts)} >= ${HIGH}` },
        { answer: 'Low', next: after.id },
      ];
      place.gates.push(asked.id);

      return [
        { id: newId('size'), type: 'condition', options },
        {
          ...asked,
          type: 'guideline',
          approval: { inbox: 'reviews', count: drawn.questions[asked.id].needs },
        },
        after,
      ];
    },
    loop(place) {
      const id = newId('event');
      const lap = `(${expression(`steps.${id}.data.serial`)})`;
      const step = effect(place, { lap, kinds: ['pay', 'http'] });
      const options = [{ answer: 'Again', next: id }, { answer: 'Go' }];

      return [
        { id, type: 'wait', event: id, key: expression('record.id') },
        step,
        { ...question(place, 'choice'), type: 'condition', mode: 'manual', options },
      ];
    },
  };

  const NESTING = {
    parallel(place) {
      const after = junction();
      const places = [0, 1].map(() => inside(place, { isInBranch: true }));
      const branches = places.map((branch) => [
        ...sequence(branch, 1 + random.below(2)),
        { ...junction(), next: after.id },
      ]);
      for (const key of ['way', 'gates', 'facts', 'amounts'])
        place[key] = [...new Set(places.flatMap((branch) => branch[key]))];

      return [
        {
          id: newId('fork'),
          type: 'parallel',
          branches: branches.map(([first]) => first.id),
          next: after.id,
        },
        ...branches.flat(),
        after,
      ];
    },
    child(place) {
      const id = newId('sub');
      const { child, workflow } = subWorkflow(place, 'orders');
      Object.assign(place, { way: child.way, gates: child.gates });
      addAmount(place, `steps.${id}.output.amount`);

      return [{ id, type: 'sub-workflow', workflow }];
    },
    each(place) {
      const before = place.lists.length > 0 ? [] : [...ON_AN_ORDER.list(place), ...ANYWHERE.choice(place)];
      const { workflow } = subWorkflow(place, 'items', { isOptional: true });

      return [...before, { id: newId('each'), type: 'for-each', in: random.oneOf(place.lists), workflow }];
    },
  };

  function sequence(place, length) {
    const isOrder = place.collection === 'orders';
    const blocks = [
      ...Object.values({
        ...ANYWHERE,
        ...(isOrder && ON_AN_ORDER),
        ...(isOrder && place.depth < 2 && NESTING),
      }),
      ...Array(isOrder ? 3 : 1).fill(ANYWHERE.effect),
      ...(isOrder ? [ON_AN_ORDER.gate, ANYWHERE.guideline] : []),
    ];

    return Array.from({ length }, () => random.oneOf(blocks)(place)).flat();
  }

  /** Two branches whose declines lead to one write, and then to a wait. */
  function sharedEnding(place) {
    const write = effect(place, { isUnasked: true });
    const branches = [0, 1].map(() => ({
      id: newId('veto'),
      type: 'guideline',
      onDecline: write.id,
      next: 'end',
    }));

    return [
      { id: newId('fork'), type: 'parallel', branches: branches.map(({ id }) => id), next: 'end' },
      ...branches,
      write,
      ...ANYWHERE.timer(),
      { id: newId('end'), type: 'end' },
    ];
  }

  const root = placeOn('orders');
  const steps = [
    ...sequence(root, 3 + random.below(4)),
    ...(chance(8) ? sharedEnding(root) : [effect(root)]),
  ];
  for (const step of Object.values(drawn.workflows)
    .flatMap((child) => child.steps)
    .concat(steps))
    if (drawn.questions[step.id])
      drawn.questions[step.id].showsOutput = JSON.stringify(step).includes('.output.');

  drawn.workflows[name] = {
    collection: 'orders',
    triggers: ALL_TRIGGERS,
    steps: [...steps, { id: 'end', type: 'end' }],
  };

  return drawn;
}
