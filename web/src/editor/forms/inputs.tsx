import { Checkbox, MultiSelect, NativeSelect, NumberInput, Textarea, TextInput } from '@mantine/core';
import { type ReactNode, useId, useState } from 'react';
import type { Slot } from '../../../../src/definition/form.ts';
import type { Value } from '../../../../src/definition/value.ts';
import { type Subject, templatesOf } from '../model/subjects.ts';
import { shownAs, valueFrom } from '../model/typed-value.ts';
import { ValuePicker } from './ValuePicker.tsx';

interface Field<Given, Changed = Given> {
  label: string;
  description?: string;
  value: Given;
  onChange(value: Changed): void;
}

export type Option = string | { value: string; label: string };

/** A value that is not among the options is still shown, so that opening a form never hides or changes it. */
export function Choice({
  value = '',
  options,
  none,
  onChange,
  ...labels
}: Field<string | undefined, string> & { options: Option[]; none?: string }): ReactNode {
  const items = options.map((each) => (typeof each === 'string' ? { value: each, label: each } : each));
  const known = new Map(
    [...(none ? [{ value: '', label: none }] : []), ...items].map((each) => [each.value, each]),
  );
  if (!known.has(value)) known.set(value, { value, label: value || 'Choose…' });

  return (
    <NativeSelect
      {...labels}
      value={value}
      data={[...known.values()]}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export function Choices({
  value = [],
  options,
  none,
  onChange,
  ...labels
}: Field<string[] | undefined> & { options: string[]; none: string }): ReactNode {
  return (
    <MultiSelect
      {...labels}
      searchable
      value={value}
      placeholder={value.length === 0 ? none : undefined}
      data={[...new Set([...options, ...value])]}
      onChange={(chosen) => onChange(chosen.length > 0 ? chosen : undefined)}
    />
  );
}

export function Prose({
  value = '',
  onChange,
  ...labels
}: Field<string | undefined> & { rightSection?: ReactNode }): ReactNode {
  return (
    <Textarea
      {...labels}
      rows={3}
      value={value}
      onChange={({ target }) => onChange(target.value || undefined)}
    />
  );
}

/** A whole number from 1 up, or none. */
export function Count({
  value,
  none,
  onChange,
  ...rest
}: Field<number | undefined> & { none: string; max: number }): ReactNode {
  return (
    <NumberInput
      {...rest}
      min={1}
      hideControls
      allowDecimal={false}
      allowNegative={false}
      clampBehavior="strict"
      placeholder={none}
      value={value ?? ''}
      onChange={(typed) => onChange(Number(typed) || undefined)}
    />
  );
}

export function Flag({ value = false, onChange, ...labels }: Field<boolean | undefined>): ReactNode {
  return (
    <Checkbox
      {...labels}
      size="xs"
      checked={value}
      onChange={({ target }) => onChange(target.checked || undefined)}
    />
  );
}

function Suggestions({ id, values }: { id: string; values: string[] }): ReactNode {
  return (
    <datalist id={id}>
      {[...new Set(values)].map((each) => (
        <option key={each} value={each} />
      ))}
    </datalist>
  );
}

/** A name that must be unique. It applies when the field is left, since a name half typed may be another's. */
export function UniqueName({
  value,
  taken,
  isOptional = false,
  maxLength = 100,
  suggestions,
  onChange,
  ...labels
}: Field<string> & {
  taken: string[];
  isOptional?: boolean;
  maxLength?: number;
  suggestions?: string[];
}): ReactNode {
  const [typed, setTyped] = useState<string>();
  const listId = useId();
  const isTaken = typed !== undefined && typed !== value && taken.includes(typed);

  function apply(): void {
    if (typed !== undefined && (typed || isOptional) && typed !== value && !isTaken) onChange(typed);
    setTyped(undefined);
  }

  return (
    <div>
      <TextInput
        {...labels}
        list={suggestions && listId}
        maxLength={maxLength}
        value={typed ?? value}
        error={isTaken && 'This name is taken.'}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={apply}
        onKeyDown={({ key }) => key === 'Enter' && apply()}
      />
      {suggestions && <Suggestions id={listId} values={suggestions} />}
    </div>
  );
}

export function suggestionsFor(slot: Slot | undefined): string[] {
  return slot?.type === 'Boolean' ? ['true', 'false'] : (slot?.enumValues ?? []);
}

export function Suggesting({
  suggestions,
  onChange,
  ...rest
}: Field<string> & { suggestions: string[]; placeholder?: string; rightSection?: ReactNode }): ReactNode {
  const id = useId();

  return (
    <div>
      <TextInput {...rest} list={id} autoComplete="off" onChange={({ target }) => onChange(target.value)} />
      <Suggestions id={id} values={suggestions} />
    </div>
  );
}

export function ValueInput({
  value,
  slot,
  subjects,
  onChange,
  ...labels
}: Field<Value | undefined, Value> & { slot?: Slot; subjects?: Subject[] }): ReactNode {
  const [typed, setTyped] = useState('');
  const isAsTyped = JSON.stringify(valueFrom(typed, slot?.type)) === JSON.stringify(value ?? null);
  // A text that has been begun, as in "Paid on ", goes on with what is picked.
  const begun = typeof value === 'string' && /[\s:#/-]$/.test(value) ? value : '';

  return (
    <Suggesting
      {...labels}
      placeholder="Empty"
      suggestions={[...suggestionsFor(slot), ...templatesOf(subjects ?? [])]}
      rightSection={
        <ValuePicker label={labels.label} subjects={subjects} onPick={(picked) => onChange(begun + picked)} />
      }
      value={isAsTyped ? typed : shownAs(value, slot?.type)}
      onChange={(text) => {
        setTyped(text);
        onChange(valueFrom(text, slot?.type));
      }}
    />
  );
}
