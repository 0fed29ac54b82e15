import type { Filter } from '../../definition/filter.ts';
import { figuresOf } from '../../definition/kinds/query.ts';
import type { Value } from '../../definition/value.ts';
import type { StepOf } from '../../definition/workflow.ts';
import type { Query } from '../../machine/step-data.ts';
import { rowsBehind, runQuery } from '../queries.ts';
import type { StepContext } from '../step-context.ts';
import type { Runner } from './runner.ts';

export const query: Runner<StepOf<'query'>> = {
  async decide(context, step) {
    const asked = await resolve(context, step);
    const found = await runQuery(context.records, asked);
    const ids = await rowsBehind(context.records, asked, found);
    context.drawOn(ids.map((id) => ({ collection: asked.collection, id })));

    return { kind: 'done', data: { ...found, query: asked } };
  },
};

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

  return {
    collection: context.collectionBehind(relation),
    parent: { ...context.target, relation },
    ...terms,
  };
}
