import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { named, namesOf } from '../../../../src/definition/checks/context.ts';
import type { Rename } from '../../../../src/definition/renames/mentions.ts';
import type { Value } from '../../../../src/definition/value.ts';
import type { StepOf } from '../../../../src/definition/workflow.ts';
import { aimOf, creationsIn, type WriteTemplate } from '../../../../src/definition/write-template.ts';
import { MAX_WRITES } from '../../../../src/definition/writes.ts';
import { withoutUndefined } from '../model/edits.ts';
import {
  createdSubjectsOf,
  itemSubjectsOf,
  type Subject,
  subjectsOf,
  templatesOf,
} from '../model/subjects.ts';
import { FilterEditor } from './FilterEditor.tsx';
import { Choice, Suggesting, UniqueName, ValueInput } from './inputs.tsx';
import { Row, Rows } from './Rows.tsx';
import type { StepForm } from './step-form.ts';
import { ValuePicker } from './ValuePicker.tsx';
import { ValuesEditor } from './ValuesEditor.tsx';

type Kind = ReturnType<typeof aimOf>['kind'];

const KINDS: { value: Kind; label: string }[] = [
  { value: 'create', label: 'Create' },
  { value: 'update', label: 'Update' },
  { value: 'delete', label: 'Delete' },
];

/** Keeps the keys that the other kind of write has too. */
function turnedInto(kind: Kind, write: WriteTemplate): WriteTemplate {
  const { id, each, set, where } = write;
  const { collection } = aimOf(write);
  if (kind === 'create') return { create: collection, each, set };

  return kind === 'update'
    ? { update: collection, id, each, set, where }
    : { delete: collection, id, each, where };
}

function asEach(typed: Value): WriteTemplate['each'] {
  if (typed === null) return undefined;

  return typeof typed === 'string' || Array.isArray(typed) ? typed : JSON.stringify(typed);
}

interface Props extends Pick<StepForm<StepOf<'change'>>, 'step' | 'context' | 'outline'> {
  write: WriteTemplate;
  earlier: WriteTemplate[];
  subjects: Subject[];
  onChange(write: WriteTemplate, rename?: Rename): void;
}

function OneWrite({ write, earlier, subjects, step, context, outline, onChange }: Props): ReactNode {
  const { kind, collection } = aimOf(write);
  const patch = (keys: WriteTemplate): void => onChange({ ...write, ...keys });
  const writable = (named(context.collections, collection)?.fields ?? []).filter(
    ({ isReadOnly, isPrimaryKey }) => !isReadOnly && (kind === 'create' || !isPrimaryKey),
  );
  const rename = (to: string): void =>
    onChange(
      { ...write, as: to || undefined },
      write.as && to ? { of: 'name', owner: ['created'], from: write.as, to } : undefined,
    );
  const known = [...itemSubjectsOf(write, step, outline), ...subjects];

  return (
    <>
      <Group grow gap={8}>
        <Choice
          label="Write"
          value={kind}
          options={KINDS}
          onChange={(chosen) => onChange(turnedInto(chosen as Kind, write))}
        />
        <Choice
          label="Collection"
          value={collection}
          options={namesOf(context.collections)}
          onChange={(chosen) => patch({ [kind]: chosen })}
        />
      </Group>
      {(!write.where || write.each) && (
        <ValueInput
          label="Once for each of"
          value={write.each}
          slot={{ name: 'each', type: 'Array' }}
          subjects={subjects.filter(({ type }) => type === 'Array')}
          onChange={(typed) => patch({ each: asEach(typed) })}
        />
      )}
      {((kind !== 'create' && !write.where) || write.id !== undefined) && (
        <Suggesting
          label="Record id"
          value={String(write.id ?? '')}
          suggestions={templatesOf(known)}
          rightSection={<ValuePicker label="Record id" subjects={known} onPick={(id) => patch({ id })} />}
          onChange={(id) => patch({ id: id || undefined })}
        />
      )}
      {((kind !== 'create' && (write.id ?? write.each) === undefined) || write.where) && (
        <FilterEditor
          label="Or every record where"
          filter={write.where}
          collection={named(context.collections, collection)}
          collections={context.collections}
          onChange={(where) => patch({ where })}
        />
      )}
      {((kind === 'create' && write.each === undefined) || write.as !== undefined) && (
        <UniqueName
          label="Name for later writes"
          isOptional
          maxLength={200}
          value={write.as ?? ''}
          taken={creationsIn(step.writes).map(({ name }) => name)}
          onChange={rename}
        />
      )}
      {(kind !== 'delete' || write.set) && (
        <ValuesEditor
          label="Set"
          values={write.set}
          slots={writable}
          subjects={[...createdSubjectsOf(earlier, outline), ...known]}
          onChange={(set) => patch({ set })}
        />
      )}
      {(kind === 'update' || write.increment) && (
        <ValuesEditor
          label="Increase by"
          values={write.increment}
          slots={writable.filter(({ type }) => type === 'Number')}
          subjects={known}
          onChange={(increment) => patch({ increment })}
        />
      )}
    </>
  );
}

export function WriteFields({
  label,
  step,
  patch,
  context,
  outline,
}: StepForm<StepOf<'change'>> & { label: string }): ReactNode {
  const { writes } = step;
  const shared = { step, context, outline, subjects: subjectsOf(step, outline) };
  const add = (): void => patch({ writes: [...writes, { update: '' }] });

  return (
    <Rows label={label} add="Add a write" onAdd={writes.length < MAX_WRITES ? add : undefined}>
      {[...writes.entries()].map(([position, write]) => (
        <Row
          key={position}
          label={`Write ${position + 1}`}
          onRemove={writes.length > 1 ? () => patch({ writes: writes.toSpliced(position, 1) }) : undefined}
        >
          <OneWrite
            {...shared}
            write={write}
            earlier={writes.slice(0, position)}
            onChange={(changed, rename) =>
              patch({ writes: writes.with(position, withoutUndefined(changed)) }, rename)
            }
          />
        </Row>
      ))}
    </Rows>
  );
}
