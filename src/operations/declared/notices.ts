import { z } from 'zod';
import { NOTICE_CHOICES } from '../../vocabulary.ts';
import { operation } from '../operation.ts';

const choice = z.enum(NOTICE_CHOICES);
const preference = z.object({
  choice,
  /** Whether the settings send email to the caller's team, or to one of its inboxes. */
  isEmailOn: z.boolean(),
});

export const getNoticePreference = operation({
  name: 'getNoticePreference',
  summary: 'Read how you get notices by email',
  method: 'GET',
  path: '/api/me/notices',
  access: 'person',
  input: z.strictObject({}),
  output: preference,
});

export const setNoticePreference = operation({
  name: 'setNoticePreference',
  summary: 'Choose between an email for each notice, a daily digest and none',
  method: 'PUT',
  path: '/api/me/notices',
  access: 'person',
  input: z.strictObject({ choice }),
  output: preference,
  audit: { type: 'write', label: () => 'choose how they get notices' },
});
