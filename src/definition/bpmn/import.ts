import { CountersignError } from '../../errors.ts';
import { validate } from '../document/schema-findings.ts';
import { edgesOf } from '../graph.ts';
import { MAX_STEPS_PER_WORKFLOW, type Step, type Workflow, workflowSchema } from '../workflow.ts';
import { freshNames } from './ids.ts';
import { type Exits, exitsIn } from './import-flows.ts';
import { type Shape, shapeOf, stepOf } from './import-step.ts';
import { describe, documentationOf, type Element, oneLine, refusal } from './model.ts';
import { notesIn } from './notes.ts';
import { readDefinitions } from './read-xml.ts';
import { editedText, savedHeaderSchema, savedIn } from './saved.ts';
import { isStepShape, supportedProcess } from './supported.ts';

/** Without a start event, BPMN starts at whatever no flow leads to. */
function firstShape(elements: Element[], shapes: Shape[], exits: Exits): Shape {
  const start = elements.find(({ $type }) => $type === 'bpmn:StartEvent');
  const flows = start ? (exits.get(start) ?? []) : [...exits.values()].flat();
  const targets = new Set(flows.map(({ to }) => to));
  const candidates = shapes.filter(({ id }) => (start ? targets.has(id) : !targets.has(id)));
  if (candidates[0] && candidates.length === 1) return candidates[0];

  throw refusal(
    'The diagram needs a start event with exactly one flow out of it.',
    candidates.map(({ element }) => `it could begin at ${describe(element)}`),
  );
}

/** Exported steps keep their order. The others follow in the order that a run meets them, ends last. */
function inOrder(first: Shape, shapes: Shape[], exits: Exits): Shape[] {
  const met = new Set([first]);
  for (const { element } of met) {
    for (const { to } of exits.get(element) ?? []) met.add(shapes.find(({ id }) => id === to) ?? first);
  }

  const rankOf = ({ saved, element }: Shape): number =>
    saved?.position ?? MAX_STEPS_PER_WORKFLOW + Number(element.$type === 'bpmn:EndEvent');
  const rest = [...new Set([...met, ...shapes])].slice(1);

  return [first, ...rest.toSorted((left, right) => rankOf(left) - rankOf(right))];
}

/** Leaves out each link that the original left out, where that still leads to the same step. */
function withoutNeedlessLinks(step: Step, original: Step | undefined, steps: Step[]): Step {
  const below = steps[steps.indexOf(step) + 1]?.id;
  if (step.type !== 'condition')
    return step.next === below && !original?.next ? { ...step, next: undefined } : step;
  if (original?.type !== 'condition') return step;

  const next = steps.some(({ id }) => id === step.next) ? step.next : undefined;
  const options = step.options.map((option) => {
    const wasImplied = original.options.some(({ answer, next }) => answer === option.answer && !next);

    return wasImplied && option.next === (next ?? below) ? { ...option, next: undefined } : option;
  });

  return { ...step, next, options };
}

function stepsOf(definitions: Element, elements: Element[], workflow: Omit<Workflow, 'steps'>): Step[] {
  const shapeElements = elements.filter(isStepShape);
  if (shapeElements.length > MAX_STEPS_PER_WORKFLOW) {
    throw new CountersignError('too_large', `The diagram has more than ${MAX_STEPS_PER_WORKFLOW} steps.`);
  }

  const unordered = shapeElements.map(shapeOf);
  const exits = exitsIn(elements, unordered);
  const shapes = inOrder(firstShape(elements, unordered, exits), unordered, exits);
  const notes = notesIn(definitions);
  const end: Step = { id: freshNames(shapes.map(({ id }) => id))('end'), type: 'end' };

  const steps = shapes.map((shape) =>
    stepOf(shape, exits.get(shape.element) ?? [], notes.get(shape.element) ?? [], end.id),
  );
  const edges = steps.flatMap((step) => edgesOf({ ...workflow, steps }, step));
  if (edges.some(({ to }) => to === end.id)) steps.push(end);

  return steps.map((step, index) => withoutNeedlessLinks(step, shapes[index]?.saved?.step, steps));
}

function headerOf(
  definitions: Element,
  process: Element,
  collection: string | undefined,
): Omit<Workflow, 'steps'> {
  const saved = savedIn(process, savedHeaderSchema);
  const chosen = collection ?? saved?.collection;
  if (chosen === undefined) {
    throw new CountersignError(
      'invalid_input',
      'The diagram does not say which collection it runs on. Name one (--collection).',
    );
  }

  const [pool] = (definitions.rootElements ?? []).flatMap(({ participants = [] }) => participants);
  const otherName = [pool?.name, definitions.name, process.id]
    .map((text) => oneLine(text ?? ''))
    .find(Boolean);

  return {
    ...saved,
    name: editedText(process.name, saved?.name) ?? otherName ?? 'Imported workflow',
    description: editedText(documentationOf(process), saved?.description),
    collection: chosen,
  };
}

export async function importBpmn(
  xml: string | Uint8Array,
  options: { collection?: string } = {},
): Promise<Workflow> {
  const definitions = await readDefinitions(xml);
  const process = supportedProcess(definitions);
  const header = headerOf(definitions, process, options.collection);
  const steps = stepsOf(definitions, process.flowElements ?? [], header);

  // Going through JSON drops the keys that were left undefined.
  const { value, findings } = validate(workflowSchema, JSON.parse(JSON.stringify({ ...header, steps })));
  if (value) return value;

  throw refusal(
    'The diagram does not fit a workflow:',
    findings.map(({ path: [key, index], message }) =>
      key === 'steps' && typeof index === 'number' ? `${steps[index]?.id}: ${message}` : message,
    ),
  );
}
