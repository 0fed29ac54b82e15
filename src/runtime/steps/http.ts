import { isIdempotent } from '../../definition/kinds/http.ts';
import type { StepOf } from '../../definition/workflow.ts';
import { httpCall } from '../../effects/http.ts';
import { CountersignError } from '../../errors.ts';
import { proposeCall } from './propose-call.ts';
import type { Runner } from './runner.ts';

export const http: Runner<StepOf<'http'>> = {
  asksItself: true,
  planCall: ({ core }, intent) => httpCall(core, intent),
  decide: (context, step) =>
    proposeCall(context, async () => ({
      connector: step.connector,
      name: step.method,
      idempotent: isIdempotent(step),
      values: {
        path: await context.renderText(step.path, escaped),
        ...(step.query && { query: await context.render(step.query) }),
        ...(step.body !== undefined && { body: await context.render(step.body) }),
      },
      result: { values: { status: null, body: null } },
    })),
};

/** No escaping keeps dots or nothing from naming another resource (RFC 3986 §5.2.4). */
function escaped(value: string): string {
  if (!['', '.', '..'].includes(value)) return encodeURIComponent(value);

  throw new CountersignError(
    'unprocessable',
    'A value in the path is empty or only dots, which would call another address.',
  );
}
