import { Checkbox, Group, TagsInput, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Form, FormField } from '../../../../src/definition/form.ts';
import { withoutUndefined } from '../model/edits.ts';
import { freeName } from '../model/new-step.ts';
import { Choice, Row, Rows, UniqueName } from './inputs.tsx';

const TYPES = [
  { value: 'string', label: 'Text' },
  { value: 'number', label: 'Number' },
  { value: 'boolean', label: 'Yes or no' },
  { value: 'date', label: 'Date' },
];

interface Props {
  label: string;
  form: Form | undefined;
  onChange(form: Form | undefined): void;
}

export function FormEditor({ label, form = {}, onChange }: Props): ReactNode {
  const entries = Object.entries(form);
  const taken = Object.keys(form);
  const added = freeName('field', (name) => taken.includes(name));
  const set = (next: [string, FormField][]): void =>
    onChange(next.length > 0 ? Object.fromEntries(next) : undefined);

  return (
    <Rows
      label={label}
      add="Add a field"
      onAdd={() => set([...entries, [added, { type: 'string', required: false }]])}
    >
      {[...entries.entries()].map(([position, [name, field]]) => {
        const patch = (keys: Partial<FormField>): void =>
          set(entries.with(position, [name, withoutUndefined({ ...field, ...keys })]));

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
                onChange={(to) => set(entries.with(position, [to, field]))}
              />
              <Choice
                label="Type"
                value={field.type}
                options={TYPES}
                onChange={(type) => patch({ type: type as FormField['type'] })}
              />
            </Group>
            <TextInput
              label="Label"
              value={field.label ?? ''}
              onChange={({ target }) => patch({ label: target.value || undefined })}
            />
            {field.type !== 'boolean' && (
              <TagsInput
                label="Choices"
                placeholder={field.enum ? undefined : 'Any value'}
                splitChars={[]}
                value={field.enum?.map(String) ?? []}
                onChange={(choices) => patch({ enum: choices.length > 0 ? choices : undefined })}
              />
            )}
            <Checkbox
              size="xs"
              label="Required"
              checked={field.required}
              onChange={({ target }) => patch({ required: target.checked })}
            />
          </Row>
        );
      })}
    </Rows>
  );
}
