import type { Finding } from '../document/problem.ts';
import { childOf, hasEffect, modeOf, usesRecord } from '../graph.ts';
import { kindOf } from '../kinds/all.ts';
import { suggestionFor } from '../suggest.ts';
import type { Step } from '../workflow.ts';
import { checkName, checkNames } from './context.ts';
import { checkOrder } from './expressions.ts';
import type { Outline } from './outline.ts';

function checkOn(step: Step, outline: Outline): Finding[] {
  if (step.on === undefined) return [];

  const source = outline.steps.get(step.on);
  const loaders = outline.loadersFor(step);
  if (source && loaders.includes(source)) return checkOrder(source, step, outline, ['on']);

  return [
    {
      path: ['on'],
      message: `"on" must name an earlier load-related-record step, and "${step.on}" is not one.`,
      suggestion: suggestionFor(
        step.on,
        loaders.map(({ id }) => id),
      ),
    },
  ];
}

/** A sub-workflow's own check knows whether the child needs a record. */
function checkHasRecord(step: Step, { workflow }: Outline): Finding[] {
  if (workflow.collection !== '' || !usesRecord(step) || childOf(step) !== undefined) return [];

  return [
    {
      path: ['type'],
      message: 'This step works on a record, and the workflow has no collection.',
      suggestion: 'Give the workflow a "collection", or name one in a "query" or a "change" step.',
    },
  ];
}

function checkNamedInSettings({ approval, escalate, calendar }: Step, { context }: Outline): Finding[] {
  return [
    ...checkName('inbox', approval?.inbox, context.inboxes, ['approval', 'inbox']),
    ...checkNames('role', approval?.roles, context.roles, ['approval', 'roles']),
    ...checkName('inbox', escalate?.inbox, context.inboxes, ['escalate', 'inbox']),
    ...checkNames('role', escalate?.roles, context.roles, ['escalate', 'roles']),
    ...checkName('calendar', calendar, context.calendars, ['calendar']),
  ];
}

function actsUnasked(step: Step): boolean {
  return hasEffect(step) && modeOf(step) === 'auto' && !step.ai && step.automaticCompletion !== false;
}

const CONFLICTS: {
  key: keyof Step;
  applies: (step: Step) => boolean;
  message: string;
  suggestion: string;
}[] = [
  {
    key: 'onOverdue',
    applies: (step) => step.onOverdue !== undefined && step.due === undefined,
    message: '"onOverdue" needs "due".',
    suggestion: 'Add a time, such as "due: 2d".',
  },
  {
    key: 'escalate',
    applies: ({ escalate, approval }) =>
      escalate !== undefined && !escalate.inbox && !(escalate.roles && approval?.roles),
    message: '"escalate" lets nobody answer who could not before.',
    suggestion: 'Name an "inbox", or further "roles" beside those of "approval".',
  },
  {
    key: 'assistantMayAnswer',
    applies: (step) => step.assistantMayAnswer === true && step.otherPerson === true,
    message:
      'An assistant acts as the person who started the run, so it cannot answer an "otherPerson" step.',
    suggestion: 'Remove one of the two keys.',
  },
  {
    key: 'otherPerson',
    applies: (step) => step.otherPerson === true && !step.approval && actsUnasked(step),
    message: 'This step acts without asking anyone, so "otherPerson" would not hold it back.',
    suggestion: 'Set "mode: confirm".',
  },
  {
    key: 'approval',
    applies: (step) => step.approval !== undefined && 'fixed' in kindOf(step).mode,
    message: 'This kind of step has nothing to approve.',
    suggestion: 'Put "approval" on the step that writes or calls.',
  },
];

/** The keys that any kind of step may have. */
export function checkStepKeys(step: Step, outline: Outline): Finding[] {
  const conflicts = CONFLICTS.filter(({ applies }) => applies(step));

  return [
    ...checkOn(step, outline),
    ...checkHasRecord(step, outline),
    ...checkNamedInSettings(step, outline),
    ...conflicts.map(({ key, message, suggestion }) => ({ path: [key], message, suggestion })),
  ];
}
