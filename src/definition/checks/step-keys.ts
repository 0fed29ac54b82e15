import type { Finding } from '../document/problem.ts';
import { modeOf } from '../graph.ts';
import { suggestionFor } from '../suggest.ts';
import type { Step } from '../workflow.ts';
import { checkOrder } from './expressions.ts';
import type { Outline } from './outline.ts';

function checkOn(step: Step, outline: Outline): Finding[] {
  if (step.on === undefined) return [];

  const source = outline.steps.get(step.on);
  if (source?.type === 'load-related-record' && source !== step) {
    return checkOrder(source, step, outline, ['on']);
  }

  const loaders = outline.workflow.steps.filter(
    (each) => each.type === 'load-related-record' && each !== step,
  );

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

function actsUnasked(step: Step): boolean {
  const acts = step.type === 'update-data' || step.type === 'trigger-action' || step.type === 'mcp-server';

  return acts && modeOf(step) === 'auto' && !step.ai && step.automaticCompletion !== false;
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
    key: 'assistantMayAnswer',
    applies: (step) => step.assistantMayAnswer === true && step.otherPerson === true,
    message:
      'An assistant acts as the person who started the run, so it cannot answer an "otherPerson" step.',
    suggestion: 'Remove one of the two keys.',
  },
  {
    key: 'assistantMayAnswer',
    applies: (step) => step.assistantMayAnswer === true && step.type === 'escalation',
    message: 'An assistant may never answer an escalation.',
    suggestion: 'Remove "assistantMayAnswer".',
  },
  {
    key: 'otherPerson',
    applies: (step) => step.otherPerson === true && actsUnasked(step),
    message: 'This step acts without asking anyone, so "otherPerson" would not hold it back.',
    suggestion: 'Set "mode: confirm".',
  },
  {
    key: 'next',
    applies: (step) => step.type === 'end' && step.next !== undefined,
    message: 'Nothing follows an "end" step.',
    suggestion: 'Remove "next".',
  },
];

/** The keys that any kind of step may have. */
export function checkStepKeys(step: Step, outline: Outline): Finding[] {
  const conflicts = CONFLICTS.filter(({ applies }) => applies(step));

  return [
    ...checkOn(step, outline),
    ...conflicts.map(({ key, message, suggestion }) => ({ path: [key], message, suggestion })),
  ];
}
