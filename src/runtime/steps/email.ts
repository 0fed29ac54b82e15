import { z } from 'zod';
import { MAX_RECIPIENTS } from '../../definition/kinds/email.ts';
import type { Value } from '../../definition/value.ts';
import type { StepOf } from '../../definition/workflow.ts';
import { emailCall } from '../../effects/email.ts';
import { CountersignError } from '../../errors.ts';
import type { StepView } from '../step-view.ts';
import { triesOf } from './earlier-tries.ts';
import { proposeCall } from './propose-call.ts';
import type { Runner } from './runner.ts';

/** Letters of any script, but nothing that a header's syntax gives a meaning. */
const address = z
  .string()
  .trim()
  .max(254)
  .regex(/^[^\s\p{C}@<>()[\]\\,;:"]+@[\p{L}\p{N}.-]+$/u);
const recipients = z.array(address).min(1).max(MAX_RECIPIENTS);

export const email: Runner<StepOf<'email'>> = {
  asksItself: true,
  planCall: (context, intent) => emailCall(context.core, intent, servedBefore(context)),
  decide: (context, step) =>
    proposeCall(context, async () => ({
      name: 'email',
      idempotent: false,
      values: {
        to: readRecipients(await context.render(step.to)),
        subject: (await context.renderText(step.subject)).replace(/[\p{Cc}\u2028\u2029]+/gu, ' '),
        text: await context.renderText(step.text),
      },
      result: { values: { accepted: [], refused: [] } },
    })),
};

function servedBefore(view: StepView): string[] {
  const accepted = triesOf(view).flatMap((visit) => view.dataOf(visit).result?.values.accepted ?? []);

  return [...new Set(accepted.map(String))];
}

function readRecipients(to: Value): string[] {
  const { data } = recipients.safeParse([to].flat(2));
  if (data) return data;

  throw new CountersignError(
    'unprocessable',
    `"to" must be one plain email address, or a list of 1 to ${MAX_RECIPIENTS} of them. Nothing was sent.`,
  );
}
