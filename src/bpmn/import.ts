import { validate } from '../definition/document/schema-findings.ts';
import { MAX_STEPS_PER_WORKFLOW, type Step, type Workflow, workflowSchema } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import { WorkflowBuilder } from './builder.ts';
import { joinBranches } from './import-joins.ts';
import { handOverBetweenLanes } from './import-lanes.ts';
import { addProcess } from './import-scope.ts';
import { documentationOf, type Element, oneLine, refusal } from './model.ts';
import { chosenPool, type Pool, poolsIn } from './pools.ts';
import { readDefinitions } from './read-xml.ts';
import { editedText, savedHeaderSchema, savedIn } from './saved.ts';

export interface ImportOptions {
  collection?: string;
  /** For a diagram that names none. */
  fallbackCollection?: string;
  pool?: string;
}

/** Exported steps keep their order. The others follow in the order that a run meets them, ends last. */
function inOrder(builder: WorkflowBuilder, first: string, addedEnd: string): Step[] {
  const rankOf = ({ id, type }: Step): number =>
    builder.saved.get(id)?.position ??
    MAX_STEPS_PER_WORKFLOW + Number(type === 'end') + Number(id === addedEnd);
  const steps = [...new Set([...builder.reach(first), ...builder.steps.keys()])].map((id) =>
    builder.step(id),
  );

  return [...steps.slice(0, 1), ...steps.slice(1).toSorted((left, right) => rankOf(left) - rankOf(right))];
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

function stepsOf(definitions: Element, process: Element, collection: string): Step[] {
  const builder = new WorkflowBuilder(definitions, collection);
  const { first, rest } = addProcess(builder, process);

  joinBranches(builder, first);
  handOverBetweenLanes(builder, first);
  builder.dropIfUnused(rest);
  builder.assertNotTooLarge(0);

  const steps = inOrder(builder, first, rest);

  return steps.map((step) => withoutNeedlessLinks(step, builder.saved.get(step.id)?.step, steps));
}

function headerOf(
  definitions: Element,
  { process, participant }: Pool,
  { collection, fallbackCollection }: ImportOptions,
): Omit<Workflow, 'steps'> {
  const saved = savedIn(process, savedHeaderSchema);
  const chosen = collection ?? saved?.collection ?? fallbackCollection;
  if (chosen === undefined) {
    throw new CountersignError(
      'invalid_input',
      'The diagram does not say which collection it runs on. Name one (--collection).',
    );
  }

  const ofFile = poolsIn(definitions).length === 1 ? definitions.name : undefined;
  // Modelers give every process of a file one default name, while each pool has its own.
  const names = [participant?.name, process.name, ofFile, process.id].map((text) => oneLine(text ?? ''));

  return {
    ...saved,
    name: (saved && editedText(process.name, saved.name)) ?? names.find(Boolean) ?? 'Imported workflow',
    description: editedText(documentationOf(process), saved?.description),
    collection: chosen,
  };
}

/** The pools of a file, of which an import takes one. */
export async function listPools(xml: string | Uint8Array): Promise<{ id: string; name: string }[]> {
  return poolsIn(await readDefinitions(xml)).map(({ id, name }) => ({ id, name }));
}

export async function importBpmn(xml: string | Uint8Array, options: ImportOptions = {}): Promise<Workflow> {
  const definitions = await readDefinitions(xml);
  const pool = chosenPool(definitions, options.pool);
  const header = headerOf(definitions, pool, options);
  const steps = stepsOf(definitions, pool.process, header.collection);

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
