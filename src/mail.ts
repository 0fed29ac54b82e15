import type { Settings } from './config/settings.ts';

export interface Message {
  to: string[];
  subject: string;
  text: string;
  /** Becomes the Message-ID, by which a mail program knows a copy that it already has. */
  key: string;
}

export type Delivery =
  /** `rejected` are those of the recipients that the server did not take. */
  | { kind: 'sent'; rejected: string[] }
  | { kind: 'not-sent'; reason: string; isFinal: boolean; cause: unknown }
  | { kind: 'unknown'; cause: unknown };

/** RFC 5321 §4.2.1: a reply of 4yz may pass, and one of 5yz will not. */
function refusalOf(cause: unknown): Delivery | undefined {
  const { responseCode } = cause as { responseCode?: number };
  if (responseCode === undefined) return undefined;

  return {
    kind: 'not-sent',
    reason: `The mail server answered ${responseCode}.`,
    isFinal: responseCode >= 500,
    cause,
  };
}

export async function sendEmail(
  { url, from }: NonNullable<Settings['email']>,
  { key, ...message }: Message,
  timeoutMs: number,
): Promise<Delivery> {
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({
    url,
    connectionTimeout: timeoutMs,
    greetingTimeout: timeoutMs,
    socketTimeout: timeoutMs,
  });
  const domain = from.split('@').at(-1)?.replace('>', '');
  let isMessageUnderWay = false;

  // A lost connection is reported alike before and after the message, which flows once the server asks for it.
  transport.use('stream', (mail, done) => {
    mail.message.processFunc((content) =>
      content.once('resume', () => {
        isMessageUnderWay = true;
      }),
    );
    done();
  });

  try {
    const messageId = `<${key.replaceAll(':', '.')}@${domain}>`;
    const { rejected } = await transport.sendMail({ ...message, from, messageId });

    return { kind: 'sent', rejected: rejected.map(String) };
  } catch (cause) {
    const refusal = refusalOf(cause);
    if (refusal) return refusal;
    if ((cause as NodeJS.ErrnoException).code === 'EENVELOPE')
      return { kind: 'not-sent', reason: 'An address cannot be used.', isFinal: true, cause };

    return isMessageUnderWay
      ? { kind: 'unknown', cause }
      : { kind: 'not-sent', reason: 'The mail server could not be reached.', isFinal: false, cause };
  }
}
