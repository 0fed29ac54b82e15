import { leadsOnWithError } from '../asides.ts';
import type { Collection } from '../catalog.ts';
import type { Path } from '../cel/template.ts';
import { figuresOf } from '../kinds/query.ts';
import { unevaluatedPartsOf } from '../markdown/source.ts';
import { contentsOf, ownKeysOf } from '../step-contents.ts';
import type { Value, Values } from '../value.ts';
import type { Step, StepOf, Workflow } from '../workflow.ts';
import { aimOf, creationsIn } from '../write-template.ts';
import { distinctFields, type FieldRef } from './mask.ts';
import {
  computedFrom,
  eitherOf,
  fieldsOf,
  NO_FIELD,
  type Origin,
  originOfExpression,
  originOfTemplate,
  partAt,
  partsOf,
  rowOf,
} from './origin.ts';

/** Stands for any field, where it cannot be told which: behind a relation that the database no longer has, for one. */
export const UNKNOWN: FieldRef = { collection: '(unknown)', field: '' };
/** What people and callers supply is followed like the fields of a collection, whose name begins with this. */
export const SUPPLIED = '(supplied)';

/** A value that a step writes to a field. */
export interface Writing extends FieldRef {
  origin: Origin;
  path: Path;
}

/** Where the values of one step come from. */
export interface StepFlow {
  /** The variables of its expressions. */
  scope: Origin;
  /** All that its expressions name, and so all that its error could quote. */
  drawn: FieldRef[];
  /** What the model decides for it. */
  suggested: Origin;
  /** The values of its call. */
  sent: Origin;
  written: Writing[];
  /** The inputs that it gives to a sub-workflow. */
  handed: Writing[];
  /** `steps.ID`. */
  result: Origin;
}

export interface Setting {
  workflow: Workflow;
  collections: ReadonlyMap<string, Collection>;
  steps: Origin;
  /** What the model may have been sent of this workflow's values. */
  consulted: FieldRef[];
  /** What the workflow that the step opens gives. */
  childOutput: Origin;
  /** The guarded fields whose values an action has given back. */
  quotedBy(action: string): FieldRef[];
}

function wholeRow({ collections }: Setting, name: string | undefined, fields?: string[]): Origin {
  if (name === undefined) return computedFrom([UNKNOWN]);

  return rowOf(name, fields ?? collections.get(name)?.fields.map((field) => field.name) ?? []);
}

function behind({ collections }: Setting, name: string | undefined, relation: string): string | undefined {
  return collections.get(name ?? '')?.relations.find((each) => each.name === relation)?.targetCollection;
}

/** The collection of the record that the step works on. */
function subjectOf(setting: Setting, { on }: Step, depth = 0): string | undefined {
  const { collection, steps } = setting.workflow;
  if (on === undefined) return collection;

  const loader = steps.find(({ id }) => id === on);

  return loader?.type === 'load-related-record' && depth < steps.length
    ? behind(setting, subjectOf(setting, loader, depth + 1), loader.relation)
    : undefined;
}

function withParts(origin: Origin, more: [string, Origin][]): Origin {
  return origin.kind === 'parts'
    ? { ...origin, parts: new Map([...origin.parts, ...more]) }
    : partsOf(more, origin);
}

function createdBy(setting: Setting, { writes }: StepOf<'change'>): Origin {
  return partsOf(creationsIn(writes).map(({ name, collection }) => [name, wholeRow(setting, collection)]));
}

/** With the variables that a write has beside the step's. */
function writeScopes(setting: Setting, step: StepOf<'change'>, scope: Origin): Origin[] {
  return step.writes.map((write) => {
    const { each, where } = write;
    const list: Origin = where
      ? { kind: 'list', item: wholeRow(setting, aimOf(write).collection) }
      : originOfTemplate(each, scope);
    const item = Array.isArray(each) ? eitherOf(each.map((_, at) => partAt(list, String(at)))) : list;

    return withParts(scope, [
      ['created', createdBy(setting, step)],
      ['item', Array.isArray(each) ? item : list.kind === 'list' ? list.item : computedFrom(fieldsOf(list))],
    ]);
  });
}

function writings(collection: string, values: Values = {}, scope: Origin, path: Path): Writing[] {
  return Object.entries(values).map(([field, template]) => ({
    collection,
    field,
    origin: originOfTemplate(template, scope),
    path: [...path, field],
  }));
}

function writingsOf(setting: Setting, step: Step, scope: Origin, suggested: Origin): Writing[] {
  if (step.type === 'update-data') {
    const collection = subjectOf(setting, step) ?? UNKNOWN.collection;
    const open = (step.fields ?? []).map((field) => ({
      collection,
      field,
      origin: suggested,
      path: ['fields'],
    }));

    return [...writings(collection, step.set, scope, ['set']), ...open];
  }
  if (step.type !== 'change') return [];

  const scopes = writeScopes(setting, step, scope);

  return step.writes.flatMap((write, at) =>
    (['set', 'increment'] as const).flatMap((key) =>
      writings(aimOf(write).collection, write[key], scopes[at] ?? scope, ['writes', at, key]),
    ),
  );
}

function sentBy(step: Step, scope: Origin, suggested: Origin): Origin {
  if (step.type === 'mcp-server' || step.type === 'trigger-action') {
    const given = Object.entries((step.type === 'mcp-server' ? step.arguments : step.values) ?? {});

    return partsOf(
      given.map(([name, template]) => [name, originOfTemplate(template, scope)]),
      suggested,
    );
  }
  if (step.type !== 'http' && step.type !== 'email') return NO_FIELD;

  const parts = ownKeysOf(step)
    .filter(([, { holds }]) => holds === 'template')
    .map(([name]): [string, Origin] => {
      const origin = originOfTemplate((step as Values)[name], scope);

      // The addresses are put into one flat list, and so are the files.
      const isFlat = name === 'to' || name === 'attachments';

      return [name, isFlat ? { kind: 'list', item: flattened(origin) } : origin];
    });

  if (step.type === 'email' && step.markdown !== undefined) {
    const origins = unevaluatedPartsOf(step.markdown).map((part, at) =>
      at % 2 === 1 ? originOfExpression(part, scope) : NO_FIELD,
    );
    parts.push(
      ['markdown', partsOf(Object.entries(origins))],
      ['text', computedFrom(origins.flatMap(fieldsOf))],
    );
  }

  return partsOf(parts, computedFrom(parts.flatMap(([, origin]) => fieldsOf(origin))));
}

function flattened(origin: Origin): Origin {
  return origin.kind === 'field' ? origin : computedFrom(fieldsOf(origin));
}

function queried(setting: Setting, step: StepOf<'query'>): Origin {
  const { relation, collection, aggregate } = step;
  const found = relation === undefined ? collection : behind(setting, subjectOf(setting, step), relation);
  const related = (step.with ?? []).map((name): [string, Origin] => [
    name,
    wholeRow(setting, behind(setting, found, name)),
  ]);
  const row = related.length > 0 ? withParts(wholeRow(setting, found), related) : wholeRow(setting, found);

  return aggregate
    ? partsOf(figuresOf(step).map(({ name, field }) => [name, computedFrom(fieldsOf(partAt(row, field)))]))
    : partsOf([['records', { kind: 'list', item: row }]]);
}

function resultOf(
  setting: Setting,
  step: Step,
  flow: Pick<StepFlow, 'scope' | 'sent' | 'suggested'>,
): Origin {
  const subject = subjectOf(setting, step);
  // A service may answer with what it was sent.
  const answer = computedFrom(fieldsOf(flow.sent));

  switch (step.type) {
    case 'get-data':
      return wholeRow(setting, subject, step.fields);
    case 'update-data':
      return wholeRow(setting, subject, [...Object.keys(step.set ?? {}), ...(step.fields ?? [])]);
    case 'load-related-record':
      return wholeRow(setting, behind(setting, subject, step.relation));
    case 'query':
      return queried(setting, step);
    case 'change':
      return partsOf([['created', createdBy(setting, step)]]);
    case 'http':
      return partsOf([['status', NO_FIELD]], answer);
    case 'mcp-server':
      return answer;
    case 'email':
      return partsOf(['accepted', 'refused'].map((name) => [name, partAt(flow.sent, 'to')]));
    case 'trigger-action':
      return partsOf(
        [['message', answer]],
        computedFrom([...fieldsOf(answer), ...setting.quotedBy(step.action)]),
      );
    case 'guideline': {
      const typed = rowOf(`${SUPPLIED} ${setting.workflow.name} ${step.id}`, Object.keys(step.form ?? {}));
      const suggested = fieldsOf(flow.suggested);

      return suggested.length > 0 ? computedFrom([...suggested, ...fieldsOf(typed)]) : typed;
    }
    case 'sub-workflow':
      return partsOf([['output', setting.childOutput]]);
    case 'for-each':
      return partsOf([['outputs', { kind: 'list', item: setting.childOutput }]]);
    case 'end':
      return partsOf([['output', originOfTemplate(step.output as Value | undefined, flow.scope)]]);
    case 'condition':
    case 'escalation':
    case 'parallel':
    case 'wait':
      return NO_FIELD;
    default:
      // A later release may have published a kind that this one does not know.
      step satisfies never;

      return computedFrom([UNKNOWN]);
  }
}

export function flowOfStep(setting: Setting, step: Step): StepFlow {
  const scope = partsOf([
    ['record', wholeRow(setting, subjectOf(setting, step))],
    ['steps', setting.steps],
    ['inputs', rowOf(SUPPLIED, Object.keys(setting.workflow.inputs ?? {}))],
  ]);
  const suggested = step.ai ? computedFrom(setting.consulted) : NO_FIELD;
  const sent = sentBy(step, scope, suggested);
  const written = writingsOf(setting, step, scope, suggested);
  const named = [
    ...contentsOf(step, 'template').map(({ value }) => originOfTemplate(value, scope)),
    ...contentsOf(step, 'expression').map(({ value }) => originOfExpression(String(value), scope)),
    ...written.map(({ origin }) => origin),
    sent,
  ];
  const drawn = distinctFields(named.flatMap(fieldsOf));
  const result = resultOf(setting, step, { scope, sent, suggested });

  return {
    scope,
    drawn,
    suggested,
    sent,
    written,
    handed: writings(SUPPLIED, 'inputs' in step ? step.inputs : {}, scope, ['inputs']),
    result: leadsOnWithError(step) ? withParts(result, [['error', computedFrom(drawn)]]) : result,
  };
}
