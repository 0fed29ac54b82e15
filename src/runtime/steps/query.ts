import { typesOf } from '../../definition/catalog.ts';
import { countInDigits } from '../../definition/counts.ts';
import type { Filter } from '../../definition/filter.ts';
import { figuresOf, MAX_QUERY_RECORDS } from '../../definition/kinds/query.ts';
import type { Value } from '../../definition/value.ts';
import type { StepOf } from '../../definition/workflow.ts';
import { CountersignError } from '../../errors.ts';
import { noRowOf, UNNAMED_ROWS } from '../../machine/readings.ts';
import type { Found, Query, Related } from '../../machine/step-data.ts';
import { computeFigures, listIds, listRows, originOf } from '../queries.ts';
import { readRelated } from '../related-rows.ts';
import type { StepContext } from '../step-context.ts';
import type { Runner } from './runner.ts';

export const query: Runner<StepOf<'query'>> = {
  onlyReads: true,
  async decide(context, step) {
    const asked = await resolve(context, step);
    const found = await (asked.figures ? figures(context, asked) : rows(context, asked, step.with));
    const origin = originOf(context, asked);

    return {
      kind: 'done',
      data: { ...found, query: asked, queriedAt: origin === context.entry.stepIndex ? undefined : origin },
    };
  },
};

async function rows(context: StepContext, asked: Query, relations: string[] = []): Promise<Found> {
  const { collection } = asked;
  const found = await listRows(context, asked);
  if (found.length === 0) context.drawOn([noRowOf(collection)]);
  if (found.length > MAX_QUERY_RECORDS) {
    context.drawOn([noRowOf(collection)]);
    throw new CountersignError(
      'unprocessable',
      `More than ${countInDigits(MAX_QUERY_RECORDS)} records of "${collection}" match. The step needs a narrower filter, "limit" or "aggregate".`,
    );
  }
  context.drawOn(found.map(({ id }) => ({ collection, id })));

  const ids = found.map(({ id }) => id);
  const related: Related[] = [];
  for (const relation of relations) related.push(await readRelated(context, collection, ids, relation));

  return {
    ids,
    related: related.length > 0 ? related : undefined,
    result: {
      values: { count: found.length, records: found.map(({ values }) => values) },
      types: { records: typesOf(context.records.describe(collection)) },
    },
  };
}

/** The rows behind the figures decide who may be shown them. */
async function figures(context: StepContext, asked: Query): Promise<Found> {
  const result = await computeFigures(context.records, asked);
  const count = Number(result.values.count);
  const ids =
    count > MAX_QUERY_RECORDS ? [UNNAMED_ROWS] : count === 0 ? [] : await listIds(context.records, asked);
  const { collection } = asked;
  context.drawOn(ids.length === 0 ? [noRowOf(collection)] : ids.map((id) => ({ collection, id })));

  return { result };
}

async function resolve(context: StepContext, step: StepOf<'query'>): Promise<Query> {
  const { relation, collection = '', filter, sort, limit, aggregate } = step;
  const terms = {
    filters: filter && ((await context.render(filter as Value)) as Filter),
    sort: sort && { field: sort.field, ascending: sort.ascending ?? true },
    limit,
    figures: aggregate && figuresOf(step),
  };
  if (relation === undefined) return { collection, ...terms };

  context.drawOn([context.target]);
  context.restOn(context.wayToSubject);

  return {
    collection: context.collectionBehind(relation),
    parent: { ...context.target, relation },
    ...terms,
  };
}
