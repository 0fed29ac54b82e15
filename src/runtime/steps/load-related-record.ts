import type { FoundRecord } from '../../data/records.ts';
import type { Filter } from '../../definition/filter.ts';
import type { Value } from '../../definition/value.ts';
import type { StepOf } from '../../definition/workflow.ts';
import { CountersignError } from '../../errors.ts';
import { readingsOf } from '../../machine/readings.ts';
import type { Found, Query } from '../../machine/step-data.ts';
import type { Decision } from '../decision.ts';
import { suggestChoice } from '../model/suggest.ts';
import { figureReadings, listRows, originOf } from '../queries.ts';
import type { StepContext } from '../step-context.ts';
import type { Runner } from './runner.ts';

const MAX_CANDIDATES = 50;

export const loadRelatedRecord: Runner<StepOf<'load-related-record'>> = {
  asksItself: true,
  onlyReads: true,
  hasOpenAnswer: true,
  decide,
};

async function decide(context: StepContext, step: StepOf<'load-related-record'>): Promise<Decision> {
  const picked = context.question?.candidates?.find(({ id }) => id === context.answer?.answer);
  if (picked) return loaded(context, picked.collection, await context.read(picked));

  const { records, link } = await findCandidates(context, step);
  const { collection } = link.query;
  const [first] = records;
  if (!first)
    throw new CountersignError(
      'not_found',
      `The relation "${step.relation}" leads to no record that the run's user can read.`,
    );
  if (records.length === 1 && context.isCleared) return loaded(context, collection, first, link);

  const candidates = records.map((record) => ({ collection, ...record }));
  const answer = records.length === 1 ? first.id : await suggestChoice(context, link.ids, { candidates });
  // Each viewer is shown the candidates that they may read, but the model's reasons can be about any of them.
  context.reasonedOn = candidates.map(({ id }) => ({ collection, id }));

  const suggested = records.find(({ id }) => id === answer);
  if (suggested && context.isCleared) return loaded(context, collection, suggested, link);

  context.restOn(candidates.flatMap((candidate) => readingsOf(candidate, candidate.values)));

  return {
    ...(await context.ask({ kind: 'record', options: link.ids, candidates, suggested: { answer } })),
    data: link,
  };
}

type Link = Required<Pick<Found, 'query' | 'ids'>> & Pick<Found, 'queriedAt'>;

async function findCandidates(
  context: StepContext,
  { relation, filter }: StepOf<'load-related-record'>,
): Promise<{ link: Link; records: FoundRecord[] }> {
  const query: Query = {
    collection: context.collectionBehind(relation),
    parent: { ...context.target, relation },
    filters: filter && ((await context.render(filter as Value)) as Filter),
    limit: MAX_CANDIDATES + 1,
    isLink: true,
  };
  const records = await listRows(context, query);
  if (records.length > MAX_CANDIDATES) {
    const message = `The relation "${relation}" has more than ${MAX_CANDIDATES} candidates: the step needs a narrower filter.`;
    throw new CountersignError('unprocessable', message);
  }

  const ids = records.map(({ id }) => id);
  const origin = originOf(context, query);
  context.restOn([...context.wayToSubject, ...figureReadings(origin, query, { ids })]);

  return {
    records,
    link: { query, ids, queriedAt: origin === context.entry.stepIndex ? undefined : origin },
  };
}

function loaded(
  context: StepContext,
  collection: string,
  { id, values }: FoundRecord,
  link?: Link,
): Decision {
  const record = { collection, id };
  context.drawOn([record]);
  context.restOn(context.wayToSubject);

  return {
    kind: 'done',
    data: { ...link, record, resultOf: record, result: context.facts(values, collection) },
  };
}
