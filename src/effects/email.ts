import { domainToASCII } from 'node:url';
import type { Parts } from '../core.ts';
import { filesIn } from '../definition/file.ts';
import { renderMarkdown } from '../definition/markdown/render.ts';
import { CountersignError } from '../errors.ts';
import { type FileReader, loadFilesOfRun } from '../forms/files.ts';
import type { CallIntent } from '../machine/intent.ts';
import { type Delivery, type Message, type Missed, sendEmail } from '../mail.ts';
import type { Call } from './call.ts';
import type { Outcome } from './outcome.ts';

/** The body as it is sent, if it was written in Markdown. */
export function htmlOf({ values: { markdown } }: CallIntent): string | undefined {
  return Array.isArray(markdown) ? renderMarkdown(markdown).html : undefined;
}

/** `served` are those whom an earlier try has reached. They get no second copy. */
export function emailCall(core: FileReader & Parts<'log'>, intent: CallIntent, served: string[]): Call {
  const { settings, log } = core;
  const { values } = intent;
  const all = values.to as string[];
  const to = all.filter((address) => !served.includes(address));

  return {
    logEntry: { action: 'sendEmail', label: 'sent an email' },
    deed: { verb: 'email', name: '', values },
    idempotent: false,
    async prepare({ key, runId }) {
      const { email, limits } = settings;
      if (!email) throw new CountersignError('unprocessable', 'The settings have no "email".');

      const files = await loadFilesOfRun(core, filesIn(values.attachments), runId);
      const message: Message = {
        to,
        key,
        subject: String(values.subject),
        text: String(values.text),
        html: htmlOf(intent),
        attachments: files.map(({ name, mimeType, buffer }) => ({
          filename: name,
          contentType: mimeType,
          content: buffer,
          // Otherwise the line ends of a text file would be changed on the way.
          contentTransferEncoding: 'base64',
        })),
      };

      return async () => {
        if (to.length === 0) return outcomeAmong(all, { refused: [], deferred: [] });

        const delivery = await sendEmail(email, message, limits.callSeconds * 1000);
        if (delivery.kind !== 'sent')
          log.warn(withoutAddresses(delivery.cause), 'An email could not be sent');

        return outcomeOf(delivery, all, served);
      };
    },
  };
}

function outcomeOf(delivery: Delivery, all: string[], served: string[]): Outcome {
  if (delivery.kind === 'sent') return outcomeAmong(all, delivery.missed);
  if (delivery.kind === 'unknown')
    return { kind: 'unknown', detail: 'The mail server did not say whether it took the message.' };

  const { missed, reason, isFinal } = delivery;
  if (missed && all.some((address) => served.includes(address))) return outcomeAmong(all, missed);

  const detail = `${reason} Nothing ${served.length > 0 ? 'more ' : ''}was sent.`;

  return {
    kind: 'refused',
    error: missed ? `${detail} ${describe(missed, (addresses) => addresses.join(', '))}` : detail,
    detail,
    isFinal: missed ? missed.deferred.length === 0 : isFinal,
    result: { values: { accepted: served, refused: missed?.refused ?? [] } },
  };
}

/** The envelope may spell a domain in another case, or in Punycode. */
function spellingOf(address: string): string {
  return address.replace(/[^@]*$/, domainToASCII);
}

function describe(missed: Missed, name: (addresses: string[]) => string): string {
  return (['refused', 'deferred'] as const)
    .filter((what) => missed[what].length > 0)
    .map((what) => `The mail server ${what} ${name(missed[what])}.`)
    .join(' ');
}

/** Some have the message. The step is done once none is left to try again. The log only counts, since an address may be masked. */
function outcomeAmong(all: string[], missed: Missed): Outcome {
  const lacking = [...missed.refused, ...missed.deferred].map(spellingOf);
  const accepted = all.filter((address) => !lacking.includes(spellingOf(address)));
  const result = { values: { accepted, refused: missed.refused } };
  const counted = describe(missed, ({ length }) => `${length} of the recipients`);
  if (missed.deferred.length === 0) return { kind: 'done', result, detail: counted || undefined };

  const others = 'The others have the message, and a retry leaves them out.';
  const named = describe(missed, (addresses) => addresses.join(', '));

  return { kind: 'refused', error: `${named} ${others}`, detail: `${counted} ${others}`, result };
}

/** A mail server repeats the address that it refuses, which may be a masked value. */
function withoutAddresses(cause: unknown): { code?: string; reason: string } {
  const { code, message } = cause as NodeJS.ErrnoException;

  return { code, reason: String(message).replace(/\S+@\S+/g, '(an address)') };
}
