import { hash } from 'node:crypto';
import { filesIn } from '../../definition/file.ts';
import { isIdempotent } from '../../definition/kinds/http.ts';
import type { StepOf } from '../../definition/workflow.ts';
import { isInconclusive } from '../../effects/connectors/http-status.ts';
import { httpCall } from '../../effects/http.ts';
import { CountersignError } from '../../errors.ts';
import type { CallIntent } from '../../machine/intent.ts';
import { occurrenceOf } from '../basis/visits.ts';
import type { StepContext } from '../step-context.ts';
import { triesOf } from './earlier-tries.ts';
import { proposeCall } from './propose-call.ts';
import type { Runner } from './runner.ts';

export const http: Runner<StepOf<'http'>> = {
  asksItself: true,
  planCall: ({ core }, intent) => httpCall(core, intent),
  decide: (context, step) => proposeCall(context, () => describe(context, step)),
};

/** A request that may have been carried out keeps its key and, unless people are asked anew, its values. */
async function describe(
  context: StepContext,
  step: StepOf<'http'>,
): Promise<Omit<CallIntent, 'type' | 'record'>> {
  const { connector, method, path, query, headers, body, encoding, numbers, pages } = step;
  const values = {
    ...(path !== undefined && { path: await context.renderText(path, escaped) }),
    ...(query && { query: await context.render(query) }),
    ...(headers && { headers: await context.render(headers) }),
    ...(body !== undefined && { body: await context.render(body) }),
  };

  if (encoding !== 'multipart' && filesIn(values.body).length > 0)
    throw new CountersignError(
      'unprocessable',
      'A file is sent only with "encoding: multipart". Nothing was sent.',
    );

  const doubted = method === 'GET' ? undefined : requestInDoubt(context);
  if (doubted && doubted === context.stored.intent && context.mode === 'auto')
    return { ...doubted, isResent: true };

  const keySuffix = doubted ? doubted.keySuffix : hash('sha256', JSON.stringify(values)).slice(0, 8);

  return {
    connector,
    name: method,
    idempotent: isIdempotent(step),
    values,
    ...(keySuffix && { keySuffix }),
    ...((encoding || numbers || pages) && {
      format: { ...(encoding && { encoding }), ...(numbers && { numbers }), ...(pages && { pages }) },
    }),
    result: { values: { status: null, headers: {}, body: null, ...(pages && { items: [] }) } },
  };
}

function requestInDoubt(context: StepContext): CallIntent | undefined {
  const occurrence = occurrenceOf(context);

  for (const visit of triesOf(context).reverse()) {
    const { intent, result, isKnownStale } = context.dataOf(visit);
    if (visit.occurrence !== occurrence || intent?.type !== 'call' || isKnownStale) continue;
    if (visit.context.isInDoubt || intent.isResent || isInconclusive(Number(result?.values.status)))
      return intent;
  }

  return undefined;
}

/** No escaping keeps dots or nothing from naming another resource (RFC 3986 §5.2.4). */
function escaped(value: string): string {
  if (!['', '.', '..'].includes(value)) return encodeURIComponent(value);

  throw new CountersignError(
    'unprocessable',
    'A value in the path is empty or only dots, which would call another address.',
  );
}
