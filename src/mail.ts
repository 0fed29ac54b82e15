import type { Settings } from './config/settings.ts';

export interface Message {
  to: string[];
  subject: string;
  text: string;
  html?: string;
  attachments?: {
    filename: string;
    contentType: string;
    content: Buffer;
    contentTransferEncoding: 'base64';
  }[];
  /** Becomes the Message-ID, by which a mail program knows a copy that it already has. */
  key: string;
}

/** Recipients whom the server did not take: for good, or for now. */
export interface Missed {
  refused: string[];
  deferred: string[];
}

export type Delivery =
  | { kind: 'sent'; missed: Missed }
  /** `isMendable`: the fault is in the settings or at the server, and not in this message. */
  | {
      kind: 'not-sent';
      reason: string;
      isFinal: boolean;
      isMendable?: boolean;
      missed?: Missed;
      cause: unknown;
    }
  | { kind: 'unknown'; cause: unknown };

/** As Nodemailer reports it. */
interface SmtpError {
  code?: string;
  message?: string;
  command?: string;
  response?: string;
  responseCode?: number;
  recipient?: string;
  rejectedErrors?: SmtpError[];
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/i;
/** RFC 4954 §6 and RFC 3463. Many servers say only at a recipient, or after the message, that the sender may not send. */
const SENDER_REFUSED = /^530|^5\d\d[ -]5\.(7\.\d+|1\.[78]|2\.252)\b/;

/** Nodemailer replaces the code of a TLS error with its own, so only OpenSSL's words tell them apart. */
const TLS_FAULTS: [RegExp, string][] = [
  [
    /altnames|hostname\/ip/i,
    "The mail server's certificate is for another name. Use that name in email.url.",
  ],
  [/certificate has expired/i, "The mail server's certificate has expired."],
  [
    /certificate/i,
    "The mail server's certificate is not trusted. Set NODE_EXTRA_CA_CERTS to the file of its authority.",
  ],
  [
    /wrong version number|packet length too long/i,
    'The mail server does not begin with TLS. Write smtp:// in email.url.',
  ],
];

/** RFC 5321 §4.2.1: a reply of 4yz may pass, and one of 5yz will not. */
function isPermanent({ responseCode = 0 }: SmtpError): boolean {
  return responseCode >= 500;
}

function missedIn(errors: SmtpError[] = []): Missed {
  const recipientsOf = (some: SmtpError[]): string[] => some.map(({ recipient }) => String(recipient));

  return {
    refused: recipientsOf(errors.filter(isPermanent)),
    deferred: recipientsOf(errors.filter((error) => !isPermanent(error))),
  };
}

/** What to change, where the settings or the server's set-up are at fault. */
function remedyFor(error: SmtpError): string | undefined {
  const { code, command, message = '', response = '' } = error;
  const tlsFault = response === '' ? TLS_FAULTS.find(([words]) => words.test(message)) : undefined;

  if (tlsFault) return tlsFault[1];
  if (code === 'ETLS')
    return 'The mail server offers no STARTTLS, and a password is never sent in clear. Use smtps:// in email.url, or a port that has STARTTLS.';
  if (!isPermanent(error)) return undefined;
  if (code === 'EAUTH') return 'Check the user and the password in email.url.';

  return command === 'MAIL FROM' || SENDER_REFUSED.test(response)
    ? 'Check that the user in email.url may send as email.from.'
    : undefined;
}

function failureOf(cause: SmtpError, isMessageUnderWay: boolean): Delivery {
  const { code, command, responseCode, rejectedErrors } = cause;
  const remedy = remedyFor(cause);
  const failure = { kind: 'not-sent', isFinal: isPermanent(cause), cause } as const;

  if (responseCode !== undefined) {
    return {
      ...failure,
      reason: `The mail server answered ${responseCode}. ${remedy ?? ''}`.trim(),
      isMendable: remedy !== undefined || !['RCPT TO', 'DATA'].includes(command ?? ''),
      missed: rejectedErrors && remedy === undefined ? missedIn(rejectedErrors) : undefined,
    };
  }
  if (code === 'EENVELOPE') return { ...failure, reason: 'An address cannot be used.', isFinal: true };
  if (isMessageUnderWay) return { kind: 'unknown', cause };

  return { ...failure, reason: remedy ?? 'The mail server could not be reached.' };
}

function needsStartTls(url: string): boolean {
  const { protocol, password, hostname } = new URL(url);

  return protocol === 'smtp:' && password !== '' && !LOOPBACK.test(hostname);
}

export async function sendEmail(
  { url, from }: NonNullable<Settings['email']>,
  { key, ...message }: Message,
  timeoutMs: number,
): Promise<Delivery> {
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({
    url,
    ...(needsStartTls(url) && { requireTLS: true }),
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
    const sent = await transport.sendMail({ ...message, from, messageId });

    return { kind: 'sent', missed: missedIn(sent.rejectedErrors) };
  } catch (cause) {
    return failureOf(cause as SmtpError, isMessageUnderWay);
  }
}

/** For the server's log. */
export function reasonOf(delivery: Delivery): string | undefined {
  return delivery.kind === 'not-sent' ? delivery.reason : undefined;
}
