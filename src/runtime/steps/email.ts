import { z } from 'zod';
import { textsOf } from '../../definition/expression.ts';
import { type FileValue, isFile } from '../../definition/file.ts';
import { MAX_ATTACHMENTS, MAX_RECIPIENTS } from '../../definition/kinds/email.ts';
import { renderMarkdown } from '../../definition/markdown/render.ts';
import { partsOfMarkdown } from '../../definition/markdown/source.ts';
import type { Value, Values } from '../../definition/value.ts';
import type { StepOf } from '../../definition/workflow.ts';
import { emailCall } from '../../effects/email.ts';
import { CountersignError } from '../../errors.ts';
import { MAX_FILE_BYTES, MIB } from '../../forms/uploads.ts';
import type { StepContext } from '../step-context.ts';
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
        ...(await bodyOf(context, step)),
        ...(step.attachments && { attachments: readAttachments(await context.render(step.attachments)) }),
      },
      result: { values: { accepted: [], refused: [] } },
    })),
};

async function bodyOf(context: StepContext, { text = '', markdown }: StepOf<'email'>): Promise<Values> {
  if (markdown === undefined) return { text: await context.renderText(text) };

  const { scope } = await context.scopeOf(markdown);
  const parts = partsOfMarkdown(markdown, (expression) => textsOf(expression, scope));

  return { text: renderMarkdown(parts).text, markdown: parts };
}

/** A file that is optional and was not given is left out. */
function readAttachments(rendered: Value): FileValue[] {
  const files = [rendered].flat(2).filter((file) => file !== null);
  if (!files.every(isFile))
    throw new CountersignError(
      'unprocessable',
      '"attachments" must be files that a form has taken. Nothing was sent.',
    );
  if (files.length <= MAX_ATTACHMENTS && files.reduce((sum, { size }) => sum + size, 0) <= MAX_FILE_BYTES)
    return files;

  throw new CountersignError(
    'too_large',
    `An email has at most ${MAX_ATTACHMENTS} attachments, of ${MAX_FILE_BYTES / MIB} MiB together. Nothing was sent.`,
  );
}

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
