import { z } from 'zod';
import { templatesIn } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import { stepSchemaOf } from './common-keys.ts';
import { effect } from './effect-keys.ts';
import type { StepKind } from './kind.ts';

export const MAX_RECIPIENTS = 50;

const text = z.string().min(1);

const schema = stepSchemaOf('email', {
  to: z.union([text, z.array(text).min(1).max(MAX_RECIPIENTS)]),
  subject: text,
  text,
  ...effect.shape,
});

const ONE_ADDRESS = /^[^\s<>@,;]+@[^\s<>@,;]+$/;

const NOT_SET_UP: Finding = {
  path: ['type'],
  message: 'Email is not set up.',
  suggestion: 'Add "email: { url: smtp://…, from: … }" to the settings.',
};

function checkRecipients(to: string | string[]): Finding[] {
  return [to].flat().flatMap((address, index) => {
    if (templatesIn(address).length > 0 || ONE_ADDRESS.test(address.trim())) return [];

    return {
      path: Array.isArray(to) ? ['to', index] : ['to'],
      message: `"${address}" is not one email address.`,
      suggestion: 'Write ada@example.com, or a list of such addresses.',
    };
  });
}

export const email: StepKind<typeof schema> = {
  schema,
  name: 'Email',
  icon: 'mail',
  blank: { id: 'tell', title: 'Send an email', to: '', subject: '', text: '' },
  keys: {
    to: { holds: 'template', isPublic: false, label: 'To', input: { widget: 'addresses' } },
    subject: {
      holds: 'template',
      isPublic: false,
      label: 'Subject',
      input: { widget: 'text', example: 'Your refund', isRequired: true },
    },
    text: {
      holds: 'template',
      isPublic: false,
      label: 'Text',
      input: { widget: 'text', example: 'Hello ${{ record.name }}', isRequired: true, isLong: true },
    },
    ...effect.keys,
  },
  mode: { default: 'confirm' },
  wireType: 'task',
  shape: 'task',
  usesRecord: false,
  effect: () => 'call',
  mayWait: () => false,
  leavesOpen: () => false,
  needs: () => ({ email: true }),
  results: () => [{ name: 'accepted' }, { name: 'refused' }],
  check: ({ to }, { context }) => [...(context.hasEmail ? [] : [NOT_SET_UP]), ...checkRecipients(to)],
};
