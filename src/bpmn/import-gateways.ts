import { passage } from './builder.ts';
import { awaitedBy, detailOf, timerDurationOf } from './import-events.ts';
import { add, conditionsOf, type Node, textsOf } from './import-node.ts';
import { optionsOf } from './import-step.ts';
import { addSplit, onwardFrom, waysOf } from './import-ways.ts';
import { describe, type Element, flowsInto, nameOf, refusal } from './model.ts';
import { CANNOT_IMPORT } from './supported.ts';

function addChoice(node: Node, notes: string[]): void {
  const { id, exits, scope } = node;
  const texts = textsOf(node, ...notes);

  if (exits.length === 0) add(node, passage(id, scope.rest, texts));
  else {
    // A gateway that only merges flows leaves nothing to decide.
    const mode = exits.length > 1 ? 'manual' : 'auto';

    add(node, { id, type: 'condition', ...texts, mode, options: optionsOf(exits, undefined) });
  }
}

/** A step can wait for one event, and give up after a time. */
function addRace(node: Node): void {
  const { builder, element, id, exits } = node;
  const rivals = exits.map(({ flow, to }) => ({ to, event: flow.targetRef as Element }));
  const timer = rivals.length > 1 ? rivals.find(({ event }) => timerDurationOf(event)) : undefined;
  const [main, ...others] = rivals.filter((rival) => rival !== timer);
  const awaited = main && awaitedBy(main.event, builder.collection);

  if (
    awaited &&
    others.length === 0 &&
    (!timer || awaited.event) &&
    element.eventGatewayType !== 'Parallel'
  ) {
    const deadline = timer && { due: timerDurationOf(timer.event), onOverdue: timer.to };

    add(node, { id, type: 'wait', ...textsOf(node), ...awaited, ...deadline, next: main.to });
    return;
  }

  addChoice(
    node,
    rivals.flatMap(({ event }) => (detailOf(event) ? `${nameOf(event)}: ${detailOf(event)}` : [])),
  );
  if (rivals.length === 1) builder.step(id).mode = 'manual';
  builder.mark(
    id,
    'waits for more than one message and one duration can express. For now a person says which event came first.',
  );
}

export function addGateway(node: Node): void {
  const { builder, element, id, exits } = node;
  if (element.$type === 'bpmn:ExclusiveGateway') {
    addChoice(node, conditionsOf(exits));
    return;
  }
  if (exits.length === 0) throw refusal(CANNOT_IMPORT, [`${describe(element)}, which no flow leaves`]);

  const arrivals = flowsInto(element);

  if (element.$type === 'bpmn:EventBasedGateway') addRace(node);
  else if (arrivals.length > 1) {
    add(node, passage(id, onwardFrom(node), textsOf(node)));
    builder.joins.set(id, element.$type === 'bpmn:ParallelGateway' ? 'all' : 'begun');
  } else addSplit(node, id, waysOf(node), textsOf(node, ...conditionsOf(exits)));

  if (element.$type === 'bpmn:ComplexGateway') {
    builder.mark(id, 'has a rule of its own. For now it works as an inclusive gateway.');
  }
}
