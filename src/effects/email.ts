import type { Parts } from '../core.ts';
import { CountersignError } from '../errors.ts';
import type { CallIntent } from '../machine/intent.ts';
import { type Delivery, type Message, sendEmail } from '../mail.ts';
import type { Call } from './call.ts';
import type { Outcome } from './outcome.ts';

export function emailCall({ settings, log }: Parts<'settings' | 'log'>, { values }: CallIntent): Call {
  return {
    logEntry: { action: 'sendEmail', label: 'sent an email' },
    deed: { verb: 'email', name: '', values },
    idempotent: false,
    async prepare({ key }) {
      const { email, limits } = settings;
      if (!email) throw new CountersignError('unprocessable', 'The settings have no "email".');

      return async () => {
        const delivery = await sendEmail(email, { ...values, key } as Message, limits.callSeconds * 1000);
        if (delivery.kind !== 'sent')
          log.warn(withoutAddresses(delivery.cause), 'An email could not be sent');

        return outcomeOf(delivery);
      };
    },
  };
}

function outcomeOf(delivery: Delivery): Outcome {
  switch (delivery.kind) {
    case 'sent': {
      const { length } = delivery.rejected;

      return {
        kind: 'done',
        detail: length > 0 ? `The mail server refused ${length} of the recipients.` : undefined,
      };
    }
    case 'not-sent':
      return { kind: 'refused', error: `${delivery.reason} Nothing was sent.`, isFinal: delivery.isFinal };
    case 'unknown':
      return { kind: 'unknown', detail: 'The mail server did not say whether it took the message.' };
  }
}

/** A mail server repeats the address that it refuses, which may be a masked value. */
function withoutAddresses(cause: unknown): { code?: string; reason: string } {
  const { code, message } = cause as NodeJS.ErrnoException;

  return { code, reason: String(message).replace(/\S+@\S+/g, '(an address)') };
}
