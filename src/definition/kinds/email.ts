import { z } from 'zod';
import { isOneExpression, templatesIn } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import { isAuthorsLink, LINK_RULE, sourceOf, unevaluatedPartsOf } from '../markdown/source.ts';
import { stepSchemaOf } from './common-keys.ts';
import { effect } from './effect-keys.ts';
import type { StepKind } from './kind.ts';

export const MAX_RECIPIENTS = 50;
export const MAX_ATTACHMENTS = 20;

const text = z.string().min(1);

const schema = stepSchemaOf('email', {
  to: z.union([text, z.array(text).min(1).max(MAX_RECIPIENTS)]),
  subject: text,
  text: text.optional(),
  markdown: text.optional(),
  attachments: z.array(text).min(1).max(MAX_ATTACHMENTS).optional(),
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

function checkBody({ text: plain, markdown }: z.output<typeof schema>): Finding[] {
  const path = ['markdown'];
  if (markdown === undefined)
    return plain
      ? []
      : [{ path: ['type'], message: 'The email has no body.', suggestion: 'Add "text" or "markdown".' }];
  if (plain)
    return [
      {
        path,
        message: 'An email has "text" or "markdown", not both.',
        suggestion: 'Remove "text": Markdown is sent as plain text too.',
      },
    ];

  const source = sourceOf(unevaluatedPartsOf(markdown));
  const addresses = [...source.matchAll(/\]\(\s*<?([^\s)]*)/g)].map(([, address = '']) => address);

  return [
    ...(addresses.every(isAuthorsLink) ? [] : [{ path, message: LINK_RULE }]),
    ...(/(?<!\\)!\[[^[\]]*\]\(/.test(source)
      ? [{ path, message: 'An email shows no images.', suggestion: 'Attach the image, or link to it.' }]
      : []),
  ];
}

function checkAttachments(attachments: string[] = []): Finding[] {
  return attachments.flatMap((attachment, index) =>
    isOneExpression(attachment)
      ? []
      : {
          path: ['attachments', index],
          message: 'An attachment is a file that a form has taken.',
          suggestion: 'Write "${{ inputs.NAME }}", for an input with "type: file".',
        },
  );
}

export const email: StepKind<typeof schema> = {
  schema,
  name: 'Email',
  icon: 'mail',
  brief: 'Sends text or markdown to an address or a list. attachments lists files.',
  blank: { id: 'tell', title: 'Send an email', to: '', subject: '' },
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
      input: { widget: 'text', example: 'Hello ${{ record.name }}', isLong: true },
    },
    markdown: {
      holds: 'template',
      isPublic: false,
      label: 'Or Markdown',
      input: { widget: 'text', example: '**Thank you**, ${{ record.name }}', isLong: true },
    },
    attachments: {
      holds: 'template',
      isPublic: false,
      label: 'Attachments',
      input: { widget: 'names', example: '${{ inputs.contract }}' },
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
  check: (step, { context }) => [
    ...(context.hasEmail ? [] : [NOT_SET_UP]),
    ...checkRecipients(step.to),
    ...checkBody(step),
    ...checkAttachments(step.attachments),
  ],
};
