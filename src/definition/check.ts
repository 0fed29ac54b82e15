import { checkBranches } from './checks/branches.ts';
import { type CheckContext, checkName, checkNames, named, namesOf, segmentsOf } from './checks/context.ts';
import { warnOfDeadRules } from './checks/dead-rules.ts';
import { checkExpressions } from './checks/expressions.ts';
import { checkFlow, checkLinks } from './checks/flow.ts';
import { checkForm } from './checks/form.ts';
import { warnOfIdleKeys } from './checks/idle-keys.ts';
import { refuseKeys } from './checks/keys.ts';
import { warnOfLookalikes } from './checks/lookalikes.ts';
import { Outline } from './checks/outline.ts';
import { checkStepKeys } from './checks/step-keys.ts';
import { checkFallbackInbox, checkTriggerOptions } from './checks/triggers.ts';
import type { Finding } from './document/problem.ts';
import { checkHandover } from './handovers.ts';
import { kindOf } from './kinds/all.ts';
import type { Step, Workflow } from './workflow.ts';

export type { CheckContext, Finding };

function checkCollection(workflow: Workflow, context: CheckContext): Finding[] {
  const { collection } = workflow;
  if (collection === '') return refuseKeys(workflow, ['segments'], 'the workflow has no collection');

  const segments = segmentsOf(context, collection);

  return named(context.collections, collection)
    ? checkNames(`${collection} segment`, workflow.segments, segments, ['segments'])
    : checkName('collection', collection, namesOf(context.collections), ['collection']);
}

function checkHeader(workflow: Workflow, context: CheckContext): Finding[] {
  return [
    ...checkCollection(workflow, context),
    ...checkForm(workflow.inputs, context, ['inputs']),
    ...checkNames('team', workflow.teams, context.teams, ['teams']),
    ...checkFallbackInbox(workflow, context),
    ...checkTriggerOptions(workflow, context),
  ];
}

function checkStepKind(step: Step, outline: Outline): Finding[] {
  return kindOf(step).check(step, outline.placeOf(step));
}

function checkResolved({ unresolved = [] }: Step): Finding[] {
  return unresolved.map((message, index) => ({
    path: ['unresolved', index],
    message,
    suggestion:
      'Change the workflow or accept the difference, then remove this from the step\'s "unresolved".',
  }));
}

/** Every finding, of any severity. */
export function reviewWorkflow(workflow: Workflow, context: CheckContext): Finding[] {
  const outline = new Outline(workflow, context);
  const onEveryStep = (check: (step: Step, outline: Outline) => Finding[]): Finding[] =>
    workflow.steps.flatMap((step, index) =>
      check(step, outline).map((finding) => ({
        ...finding,
        path: ['steps', index, ...finding.path],
        stepId: step.id,
      })),
    );
  const brokenLinks = onEveryStep(checkLinks);

  return [
    ...checkHeader(workflow, context),
    ...onEveryStep(checkResolved),
    ...(brokenLinks.length > 0 ? brokenLinks : [checkFlow, checkBranches].flatMap(onEveryStep)),
    ...[
      checkStepKeys,
      checkStepKind,
      checkHandover,
      checkExpressions,
      warnOfLookalikes,
      warnOfDeadRules,
      warnOfIdleKeys,
    ].flatMap(onEveryStep),
  ];
}

/** The findings that keep the workflow from starting. */
export function checkWorkflow(workflow: Workflow, context: CheckContext): Finding[] {
  return reviewWorkflow(workflow, context).filter(({ severity }) => severity === undefined);
}
