import { NativeSelect, Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { mustBeGiven } from '../../../src/definition/form-schema.ts';
import type { Value, Values } from '../../../src/definition/value.ts';
import { limitsInWords } from '../wording/limits.ts';
import { humanize } from '../wording/names.ts';
import { FileField } from './FileField.tsx';
import { ListField } from './ListField.tsx';
import { NumberField } from './NumberField.tsx';
import { RecordField } from './RecordField.tsx';
import { SheetField } from './SheetField.tsx';

export interface FormField {
  type: string;
  required: boolean;
  enum?: (string | number)[];
  label?: string;
  description?: string;
  default?: Value;
  min?: string | number;
  max?: string | number;
  decimals?: number;
  accept?: string[];
  collection?: string;
  of?: Record<string, FormField>;
}

const YES_OR_NO = [
  { value: 'true', label: 'Yes' },
  { value: 'false', label: 'No' },
];

interface FieldProps {
  name: string;
  field: FormField;
  value: Value | undefined;
  onChange(value: Value): void;
}

function itemsIn(value: Value | undefined): Values[] {
  return Array.isArray(value) ? (value as Values[]) : [];
}

/** Whether every required field has a value, in each item of a list too. */
export function isFilledIn(form: Record<string, FormField> | undefined, values: Values): boolean {
  return Object.entries(form ?? {}).every(([name, field]) => {
    const value = values[name] ?? '';

    return value === '' ? !mustBeGiven(field) : itemsIn(value).every((item) => isFilledIn(field.of, item));
  });
}

function FieldInput({ name, field, value, onChange }: FieldProps): ReactNode {
  const text = String(value ?? '');
  const labels = {
    label: field.label ?? humanize(name),
    description: [field.description, limitsInWords(field)].filter(Boolean).join(' ') || undefined,
    required: mustBeGiven(field),
  };
  // A field that is emptied takes its default.
  const shared = { ...labels, value: text, placeholder: field.default?.toString() };
  const noChoice = (field.default ?? null) === null ? [{ value: '', label: 'Choose…' }] : [];
  const change = ({ target }: { target: { value: string } }): void => onChange(target.value || null);

  if (field.type === 'file')
    return <FileField {...labels} accept={field.accept} value={value} onChange={onChange} />;
  if (field.type === 'list' && typeof value === 'string') {
    const columns = Object.entries(field.of ?? {}).map(([column, { label }]) => label ?? humanize(column));

    return (
      <SheetField
        {...labels}
        columns={columns}
        text={value}
        onChange={onChange}
        onLeave={() => onChange(null)}
      />
    );
  }
  if (field.type === 'list') {
    return (
      <ListField
        {...labels}
        items={itemsIn(value)}
        onChange={(items) => onChange(items.length > 0 ? items : null)}
        onSheet={() => onChange('')}
        fieldsOf={(item, onItem) => <FormFields form={field.of} values={item} onChange={onItem} />}
      />
    );
  }
  if (field.collection && !field.enum)
    return <RecordField {...shared} collection={field.collection} onChange={onChange} />;
  if (field.type === 'boolean') {
    return (
      <NativeSelect
        {...shared}
        data={[...noChoice, ...YES_OR_NO]}
        onChange={({ target }) => onChange(target.value === '' ? null : target.value === 'true')}
      />
    );
  }
  if (field.enum)
    return (
      <NativeSelect {...shared} data={[...noChoice, ...new Set(field.enum.map(String))]} onChange={change} />
    );
  if (field.type === 'number') return <NumberField {...shared} onChange={onChange} />;
  // A date picker would show a suggested date with a time as empty, and still send it.
  if (field.type === 'date')
    return <TextInput {...shared} type={text.includes(':') ? 'text' : 'date'} onChange={change} />;

  return <Textarea {...shared} autosize maxRows={8} onChange={change} />;
}

interface Props {
  form: Record<string, FormField> | undefined;
  values: Values;
  onChange(values: Values): void;
}

export function FormFields({ form = {}, values, onChange }: Props): ReactNode {
  return Object.entries(form).map(([name, field]) => (
    <FieldInput
      key={name}
      name={name}
      field={field}
      value={Object.hasOwn(values, name) ? values[name] : field.default}
      onChange={(value) => onChange({ ...values, [name]: value })}
    />
  ));
}
