import { Checkbox, Group, Stack, TagsInput, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Collection } from '../../../../src/definition/catalog.ts';
import { namesOf } from '../../../../src/definition/checks/context.ts';
import type { Form, FormField } from '../../../../src/definition/form.ts';
import { MAX_LIST_DEPTH } from '../../../../src/definition/form-schema.ts';
import { ITEM, type Rename } from '../../../../src/definition/renames/mentions.ts';
import { withoutUndefined } from '../model/edits.ts';
import { freeName } from '../model/new-step.ts';
import { TYPE_NAMES } from '../model/settings-in-words.ts';
import { FieldLimits } from './FieldLimits.tsx';
import { Choice, UniqueName } from './inputs.tsx';
import { Row, Rows } from './Rows.tsx';

const TYPES = Object.entries(TYPE_NAMES).map(([value, label]) => ({ value, label }));

const FIRST_FIELD: FormField = { type: 'string', required: false };

/** Drops the keys that belonged to the old type. */
function keysOfType(type: FormField['type'], field: FormField): Partial<FormField> {
  return {
    type,
    enum: takesChoices(type) ? field.enum : undefined,
    collection: undefined,
    default: undefined,
    min: undefined,
    max: undefined,
    decimals: undefined,
    accept: undefined,
    of: type === 'list' ? { field: FIRST_FIELD } : undefined,
  };
}

function takesChoices(type: FormField['type']): boolean {
  return type === 'string' || type === 'number' || type === 'date';
}

function Rewording({
  field,
  patch,
}: {
  field: FormField;
  patch(keys: Partial<FormField>, rename: Rename): void;
}): ReactNode {
  const choices = field.enum?.map(String) ?? [];

  function reword(from: string, to: string): void {
    const keys = {
      enum: choices.map((choice) => (choice === from ? to : choice)),
      default: field.default !== undefined && String(field.default) === from ? to : field.default,
    };

    patch(keys, { of: 'choice', owner: [], from, to });
  }

  return (
    <details>
      <summary>Reword a choice</summary>
      <Stack gap={6}>
        {[...choices.entries()].map(([position, choice]) => (
          <UniqueName
            key={position}
            label={`Choice ${position + 1}`}
            maxLength={200}
            value={choice}
            taken={choices}
            onChange={(to) => reword(choice, to)}
          />
        ))}
      </Stack>
    </details>
  );
}

interface Props {
  label: string;
  form: Form | undefined;
  collections: Collection[];
  /** How many lists lie around this form. */
  depth?: number;
  onChange(form: Form | undefined, rename?: Rename): void;
}

export function FormEditor({ label, form = {}, collections, depth = 0, onChange }: Props): ReactNode {
  const entries = Object.entries(form);
  const taken = Object.keys(form);
  const added = freeName('field', (name) => taken.includes(name));
  const set = (next: [string, FormField][], rename?: Rename): void =>
    onChange(next.length > 0 ? Object.fromEntries(next) : undefined, rename);

  return (
    <Rows label={label} add="Add a field" onAdd={() => set([...entries, [added, FIRST_FIELD]])}>
      {[...entries.entries()].map(([position, [name, field]]) => {
        const patch = (keys: Partial<FormField>, rename?: Rename): void =>
          set(
            entries.with(position, [name, withoutUndefined({ ...field, ...keys })]),
            rename && { ...rename, owner: [name, ...rename.owner] },
          );

        return (
          <Row
            key={position}
            label={`Field ${position + 1}`}
            onRemove={() => set(entries.toSpliced(position, 1))}
          >
            <Group grow gap={8} align="flex-start">
              <UniqueName
                label="Name"
                value={name}
                taken={taken}
                onChange={(to) =>
                  set(entries.with(position, [to, field]), { of: 'name', owner: [], from: name, to })
                }
              />
              <Choice
                label="Type"
                value={field.type}
                options={TYPES.filter(({ value }) => value !== 'list' || depth < MAX_LIST_DEPTH)}
                onChange={(type) => patch(keysOfType(type as FormField['type'], field))}
              />
            </Group>
            <TextInput
              label="Label"
              value={field.label ?? ''}
              onChange={({ target }) => patch({ label: target.value || undefined })}
            />
            <TextInput
              label="Help text"
              value={field.description ?? ''}
              onChange={({ target }) => patch({ description: target.value || undefined })}
            />
            {field.type === 'record' && (
              <Choice
                label="Collection"
                value={field.collection}
                options={namesOf(collections)}
                onChange={(collection) => patch({ collection })}
              />
            )}
            {(takesChoices(field.type) || field.enum) && (
              <TagsInput
                label="Choices"
                placeholder={field.enum ? undefined : 'Any value'}
                splitChars={[]}
                value={field.enum?.map(String) ?? []}
                onChange={(choices) => patch({ enum: choices.length > 0 ? choices : undefined })}
              />
            )}
            {field.enum && <Rewording field={field} patch={patch} />}
            <FieldLimits field={field} patch={patch} />
            <Checkbox
              size="xs"
              label="Required"
              checked={field.required}
              onChange={({ target }) => patch({ required: target.checked })}
            />
            {field.type === 'list' && (
              <FormEditor
                label="Each item has"
                form={field.of}
                collections={collections}
                depth={depth + 1}
                onChange={(of, rename) =>
                  patch({ of }, rename && { ...rename, owner: [ITEM, ...rename.owner] })
                }
              />
            )}
          </Row>
        );
      })}
    </Rows>
  );
}
