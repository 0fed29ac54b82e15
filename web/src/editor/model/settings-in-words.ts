import type { Filter } from '../../../../src/definition/filter.ts';
import type { Form, FormField } from '../../../../src/definition/form.ts';
import { nextStepId, titleOf } from '../../../../src/definition/graph.ts';
import { kindOf } from '../../../../src/definition/kinds/all.ts';
import { keysOf, ownKeysOf } from '../../../../src/definition/step-contents.ts';
import type { Value, Values } from '../../../../src/definition/value.ts';
import type { Step, StepOf, Workflow } from '../../../../src/definition/workflow.ts';
import { filterInWords } from '../../wording/filter.ts';
import { limitsInWords } from '../../wording/limits.ts';
import { findStep } from './edits.ts';
import { labelOf, MODE_NAMES } from './plain-words.ts';

/** One line of a comparison. Only `value` decides whether it has changed. */
export interface Setting {
  label: string;
  value: unknown;
  shown: Value;
}

export const TYPE_NAMES: Record<FormField['type'], string> = {
  string: 'Text',
  number: 'Number',
  boolean: 'Yes or no',
  date: 'Date',
  record: 'Record',
  file: 'File',
  list: 'List',
};

function sentenceOf(parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(', ');
}

function fieldInWords(field: FormField): string {
  const { type, collection, required, label, description, enum: choices } = field;

  return sentenceOf([
    collection ? `${TYPE_NAMES[type]} of ${collection}` : TYPE_NAMES[type],
    required ? 'required' : 'optional',
    label && `labelled “${label}”`,
    description && `described as “${description}”`,
    choices && `one of ${choices.map((choice) => `“${choice}”`).join(', ')}`,
    limitsInWords(field).toLowerCase().slice(0, -1),
    field.default !== undefined && `by default ${JSON.stringify(field.default)}`,
  ]);
}

function formSettings(owner: string, form: Form): Setting[] {
  const names = Object.keys(form);
  const fields = Object.entries(form).flatMap(([name, field]) => {
    const label = `${owner}: ${name}`;
    const shown = fieldInWords(field);

    return [{ label, value: shown, shown }, ...(field.of ? formSettings(label, field.of) : [])];
  });

  return [{ label: owner, value: names, shown: names.join(', ') }, ...fields];
}

function linkInWords(workflow: Workflow, id: string | undefined): string {
  const target = findStep(workflow, id);

  return target ? titleOf(target) : (id ?? 'nothing');
}

function branchSettings(workflow: Workflow, { options }: StepOf<'condition'>): Setting[] {
  return options.map(({ answer, when, next }, index) => ({
    label: `Branch ${index + 1}`,
    value: [answer, when, next],
    shown: sentenceOf([
      `“${answer}”`,
      when && `when ${when}`,
      next && `goes to ${linkInWords(workflow, next)}`,
    ]),
  }));
}

function keySettings(workflow: Workflow, step: Step, key: string, value: Value): Setting[] {
  const label = labelOf(key, step);
  const widget = new Map(ownKeysOf(step)).get(key)?.input.widget;
  const holds = new Map(keysOf(step)).get(key)?.holds;
  const as = (shown: Value): Setting[] => [{ label, value, shown }];

  if (step.type === 'condition' && widget === 'options') return branchSettings(workflow, step);
  if (widget === 'form') return formSettings(label, value as Form);
  if (widget === 'filter') return as(filterInWords(value as Filter));
  if (widget === 'values' || widget === 'action-values' || widget === 'tool-arguments')
    return Object.entries(value as Values).map(([name, item]) => ({
      label: `${label}: ${name}`,
      value: item,
      shown: item,
    }));
  if (widget === 'writes')
    return (value as Values[]).map((write, index) => ({
      label: `Write ${index + 1}`,
      value: write,
      shown: write,
    }));
  if (holds === 'link' || holds === 'earlier-step')
    return as(
      [value]
        .flat()
        .map((id) => linkInWords(workflow, String(id)))
        .join(', '),
    );
  if (key === 'mode' && step.mode) return as(MODE_NAMES[step.mode]);
  if (key === 'type') return as(kindOf(step).name);

  // The editor's checkbox for this key asks the opposite.
  return as(key === 'automaticCompletion' ? !value : value);
}

/** With "the step below" spelled out, so that a change of order shows wherever it changes the path. */
export function stepSettings(workflow: Workflow, step: Step): Setting[] {
  const isRouted = step.type === 'condition' && step.options.every(({ next }) => next !== undefined);

  return Object.entries({ ...step, next: isRouted ? undefined : nextStepId(workflow, step) } as Values)
    .filter(([, value]) => value !== undefined)
    .flatMap(([key, value]) => keySettings(workflow, step, key, value));
}

export function headerSettings(workflow: Workflow): Setting[] {
  const { steps, inputs, ...header } = workflow;
  const plain = Object.entries(header as Values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({ label: labelOf(key, undefined), value, shown: value }));

  return [
    ...plain,
    ...(inputs ? formSettings('Inputs', inputs) : []),
    { label: 'First step', value: steps[0]?.id, shown: linkInWords(workflow, steps[0]?.id) },
  ];
}
