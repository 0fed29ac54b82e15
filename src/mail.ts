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

  try {
    // A lost connection is reported alike before and after the message, so the server is first tried without one.
    await transport.verify();
  } catch (cause) {
    const reason = 'The mail server could not be reached.';

    return refusalOf(cause) ?? { kind: 'not-sent', reason, isFinal: false, cause };
  }

  try {
    const messageId = `<${key.replaceAll(':', '.')}@${domain}>`;
    const { rejected } = await transport.sendMail({ ...message, from, messageId });

    return { kind: 'sent', rejected: rejected.map(String) };
  } catch (cause) {
    return refusalOf(cause) ?? { kind: 'unknown', cause };
  }
}
