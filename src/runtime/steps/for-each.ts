import type { StepOf } from '../../definition/workflow.ts';
import { CountersignError } from '../../errors.ts';
import { type Entry, stands } from '../../machine/run.ts';
import type { RecordRef } from '../../machine/step-data.ts';
import type { Decision } from '../decision.ts';
import { endOf } from '../results.ts';
import type { StepContext } from '../step-context.ts';
import type { Runner } from './runner.ts';

export const forEach: Runner<StepOf<'for-each'>> = { asksItself: true, decide };

/** The step is entered once for each record, and once more to gather their outputs. */
async function decide(context: StepContext, step: StepOf<'for-each'>): Promise<Decision> {
  const { item = 0 } = context.entry;
  if (item === 0 && !context.isCleared) return context.ask({ kind: 'confirm' });

  const openers = item === 0 ? [] : openersSoFar(context).slice(-item);
  const [first] = openers;
  // The first entry keeps the list, since the query's result can be refreshed while it is worked off.
  const items = first ? (context.open.data.steps[first.stepIndex]?.items ?? []) : recordsFound(context, step);
  const record = items[item];
  if (!record) return gather(context, openers);

  context.drawOn([record]);

  return { kind: 'done', event: { type: 'began-item' }, data: { record, ...(!first && { items }) } };
}

function recordsFound({ results }: StepContext, step: StepOf<'for-each'>): RecordRef[] {
  const { query, ids } = results.get(step.in) ?? {};
  if (query && ids) return ids.map((id) => ({ collection: query.collection, id }));

  throw new CountersignError('unprocessable', `The step "${step.in}" has not listed records on this path.`);
}

function openersSoFar({ open, entry }: StepContext): Entry[] {
  return open.run.history.filter(
    (other) =>
      other.stepName === entry.stepName &&
      other.frame === entry.frame &&
      other.context.opensWorkflow &&
      stands(other),
  );
}

function gather(context: StepContext, openers: Entry[]): Decision {
  const { run, data } = context.open;
  const ends = openers.map(({ stepIndex }) => data.steps[endOf(run, stepIndex)?.stepIndex ?? stepIndex]);
  for (const end of ends) context.drawOn(end?.sources);

  const outputs = ends.map((end) => end?.result?.values.output ?? null);

  return { kind: 'done', data: { result: { values: { outputs } } } };
}
