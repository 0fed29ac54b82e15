import type { FoundRecord } from '../../data/records.ts';
import type { Filter } from '../../definition/filter.ts';
import type { Value } from '../../definition/value.ts';
import type { StepOf } from '../../definition/workflow.ts';
import { CountersignError } from '../../errors.ts';
import type { Decision } from '../decision.ts';
import { suggestChoice } from '../model/suggest.ts';
import type { StepContext } from '../step-context.ts';
import type { Runner } from './runner.ts';

const MAX_CANDIDATES = 50;

export const loadRelatedRecord: Runner<StepOf<'load-related-record'>> = { asksItself: true, decide };

async function decide(context: StepContext, step: StepOf<'load-related-record'>): Promise<Decision> {
  const picked = context.question?.candidates?.find(({ id }) => id === context.answer?.answer);
  if (picked) return loaded(context, picked.collection, await context.read(picked));

  const { collection, records } = await findCandidates(context, step);
  const [first] = records;
  if (!first)
    throw new CountersignError(
      'not_found',
      `The relation "${step.relation}" leads to no record that the run's user can read.`,
    );
  if (records.length === 1 && context.isCleared) return loaded(context, collection, first);

  const candidates = records.map((record) => ({ collection, ...record }));
  const options = records.map(({ id }) => id);

  const answer = records.length === 1 ? first.id : await suggestChoice(context, options, { candidates });
  // Each viewer is shown the candidates that they may read, but the model's reasons can be about any of them.
  context.reasonedOn = candidates.map(({ id }) => ({ collection, id }));

  const suggested = records.find(({ id }) => id === answer);
  if (suggested && context.isCleared) return loaded(context, collection, suggested);

  return context.ask({ kind: 'record', options, candidates, suggested: { answer } });
}

async function findCandidates(context: StepContext, step: StepOf<'load-related-record'>) {
  const { records } = context;
  const parent = context.target;
  const filters = step.filter && ((await context.render(step.filter as Value)) as Filter);
  const pagination = { size: MAX_CANDIDATES + 1, number: 1 };
  const page = await records.listRelated(parent.collection, parent.id, step.relation, {
    filters,
    pagination,
  });

  if (page.records.length > MAX_CANDIDATES) {
    const message = `The relation "${step.relation}" has more than ${MAX_CANDIDATES} candidates: the step needs a narrower filter.`;
    throw new CountersignError('unprocessable', message);
  }

  return { collection: context.collectionBehind(step.relation), records: page.records };
}

function loaded(context: StepContext, collection: string, { id, values }: FoundRecord): Decision {
  const record = { collection, id };
  context.drawOn([record]);

  return { kind: 'done', data: { record, resultOf: record, result: context.facts(values, collection) } };
}
