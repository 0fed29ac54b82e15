import type { Collection } from '../catalog.ts';
import { type Path, templatesIn } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import { modeOf } from '../graph.ts';
import type { Value } from '../value.ts';
import type { Step, StepOf } from '../workflow.ts';
import { checkField, checkName, named, namesOf } from './context.ts';
import { checkFilter } from './filter.ts';
import type { Outline } from './outline.ts';

function checkWrite(name: string, value: Value | undefined, collection: Collection, path: Path): Finding[] {
  const field = named(collection.fields, name);
  if (!field) return checkField(name, collection, path);

  if (field.isReadOnly) {
    return [{ path, message: `The field "${name}" is read-only.`, suggestion: 'Leave it out of this step.' }];
  }

  const isLiteral = typeof value === 'string' && templatesIn(value).length === 0;

  return isLiteral && field.enumValues ? checkName(`${name} value`, value, field.enumValues, path) : [];
}

function checkUpdate({ set = {}, fields = [] }: StepOf<'update-data'>, collection: Collection): Finding[] {
  if (Object.keys(set).length + fields.length === 0) {
    return [{ path: [], message: 'This step writes nothing.', suggestion: 'Add "set" or "fields".' }];
  }

  const checkOpenField = (name: string, path: Path): Finding[] =>
    Object.hasOwn(set, name)
      ? [
          {
            path,
            message: `"${name}" is both set and left open.`,
            suggestion: 'Keep it in "set" or in "fields".',
          },
        ]
      : checkWrite(name, undefined, collection, path);

  return [
    ...Object.entries(set).flatMap(([name, value]) => checkWrite(name, value, collection, ['set', name])),
    ...fields.flatMap((name, index) => checkOpenField(name, ['fields', index])),
  ];
}

function checkOptions(step: StepOf<'condition'>): Finding[] {
  const decidesAlone = modeOf(step) === 'auto' && !step.ai;

  return step.options.flatMap(({ answer, when }, index) => {
    const earlier = step.options.slice(0, index);
    const path = ['options', index];

    if (earlier.some((option) => option.answer === answer)) {
      return [
        { path, message: `Two options have the answer "${answer}".`, suggestion: 'Rename one of them.' },
      ];
    }

    if (decidesAlone && when === undefined && earlier.some((option) => option.when === undefined)) {
      const message = `The option "${answer}" is never chosen, because an earlier one has no "when" either.`;

      return [{ path, message, suggestion: 'Add a "when", or "mode: manual" to let a person choose.' }];
    }

    return [];
  });
}

function checkSubWorkflow(step: StepOf<'sub-workflow'>, outline: Outline): Finding[] {
  const path = ['workflow'];

  if (step.workflow === outline.workflow.name) {
    return [{ path, message: 'A workflow cannot run itself.', suggestion: 'Loop back with "next" instead.' }];
  }

  const child = named(outline.context.workflows, step.workflow);
  if (!child) return checkName('workflow', step.workflow, namesOf(outline.context.workflows), path);

  const collection = outline.collectionOf(step);
  if (!collection || collection.name === child.collection) return [];

  return [
    {
      path,
      message: `"${child.name}" runs on ${child.collection}, but this step's record is in ${collection.name}.`,
      suggestion: `Load a record of ${child.collection} first, and name that step with "on".`,
    },
  ];
}

function checkRelation(
  step: StepOf<'load-related-record'>,
  collection: Collection,
  outline: Outline,
): Finding[] {
  const target = outline.loadedBy(step);
  if (target) return checkFilter(step.filter, target, outline.context.collections, ['filter']);

  return checkName(`${collection.name} relation`, step.relation, namesOf(collection.relations), ['relation']);
}

function checkAction(step: StepOf<'trigger-action'>, collection: Collection, outline: Outline): Finding[] {
  const actions = outline.context.actions.filter((action) => action.collection === collection.name);

  return checkName(`${collection.name} action`, step.action, namesOf(actions), ['action']);
}

/** The keys that belong to the step's own kind. */
export function checkStepKind(step: Step, outline: Outline): Finding[] {
  const collection = outline.collectionOf(step);

  switch (step.type) {
    case 'get-data':
      if (!collection || !step.fields) return [];
      return step.fields.flatMap((name, index) => checkField(name, collection, ['fields', index]));
    case 'load-related-record':
      return collection ? checkRelation(step, collection, outline) : [];
    case 'update-data':
      return collection ? checkUpdate(step, collection) : [];
    case 'trigger-action':
      return collection ? checkAction(step, collection, outline) : [];
    case 'mcp-server':
      return checkName('connector', step.connector, outline.context.connectors, ['connector']);
    case 'condition':
      return checkOptions(step);
    case 'escalation':
      return checkName('inbox', step.inbox, outline.context.inboxes, ['inbox']);
    case 'sub-workflow':
      return checkSubWorkflow(step, outline);
    case 'guideline':
    case 'end':
      return [];
  }
}
