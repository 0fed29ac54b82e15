import { TagsInput, Textarea, TextInput } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import type { Filter } from '../../../../src/definition/filter.ts';
import type { Form } from '../../../../src/definition/form.ts';
import type { Pages } from '../../../../src/definition/kinds/http.ts';
import type { Input, Key } from '../../../../src/definition/kinds/kind.ts';
import type { Query } from '../../../../src/definition/kinds/query.ts';
import type { Rename } from '../../../../src/definition/renames/mentions.ts';
import { ownKeysOf } from '../../../../src/definition/step-contents.ts';
import type { Value, Values } from '../../../../src/definition/value.ts';
import { isValues } from '../../../../src/definition/value.ts';
import type { Step, StepOf } from '../../../../src/definition/workflow.ts';
import { subjectsOf } from '../model/subjects.ts';
import { ActionFields } from './ActionFields.tsx';
import { BranchFields } from './BranchFields.tsx';
import { DecisionFields } from './DecisionFields.tsx';
import { FilterEditor } from './FilterEditor.tsx';
import { FormEditor } from './FormEditor.tsx';
import { Choice, Choices, Count, Flag, ValueInput } from './inputs.tsx';
import { PageFields } from './PageFields.tsx';
import { FigureFields, SortFields } from './QueryFields.tsx';
import { RequirementFields } from './RequirementFields.tsx';
import type { StepForm } from './step-form.ts';
import { ToolArguments, ToolChoice } from './ToolFields.tsx';
import { ValuePicker, withPicker } from './ValuePicker.tsx';
import { ValuesEditor } from './ValuesEditor.tsx';
import { WriteFields } from './WriteFields.tsx';

function isNamedValues(value: Value | undefined): value is Values | undefined {
  return value === undefined || isValues(value);
}

interface TextProps {
  label: string;
  value: Value | undefined;
  onChange(value: Value | undefined): void;
}

/** A required key stays in the step while it is empty, so that the draft can be saved. */
function TextField({
  label,
  value,
  onChange,
  input,
  isTemplate,
}: TextProps & { isTemplate: boolean; input: Extract<Input<Step>, { widget: 'text' }> }): ReactElement {
  const shared = {
    label,
    placeholder: `Such as ${input.example}`,
    value: String(value ?? ''),
    ...(isTemplate && withPicker(label, String(value ?? ''), onChange)),
    onChange: ({ target }: { target: { value: string } }) =>
      onChange(input.isRequired ? target.value : target.value || undefined),
  };

  return input.isLong ? <Textarea {...shared} rows={5} /> : <TextInput {...shared} />;
}

function AddressesField({ label, value, onChange }: TextProps): ReactElement {
  const addresses = [value ?? []].flat().map(String).filter(Boolean);
  const set = (all: string[]): void => onChange(all.length > 1 ? all : (all[0] ?? ''));

  return (
    <TagsInput
      label={label}
      description="Addresses, or ${{ record.email }}. Press Enter after each."
      splitChars={[]}
      value={addresses}
      rightSectionPointerEvents="all"
      rightSection={
        <ValuePicker label={label} onPick={(picked) => set([...new Set([...addresses, picked])])} />
      }
      onChange={set}
    />
  );
}

/** The step has passed its schema, so its value has the type that its key's widget takes. */
function KeyField({
  name,
  label,
  input,
  holds,
  form,
}: Key<Step> & { name: string; form: StepForm }): ReactElement {
  const { step, patch, outline } = form;
  const place = outline.placeOf(step);
  const value = (step as Values)[name];
  const field = { label, onChange: (changed: unknown) => patch({ [name]: changed }) };
  const naming = {
    label,
    onChange: (changed: unknown, rename?: Rename) => patch({ [name]: changed }, rename),
  };
  const namedValues = () => ({
    ...field,
    values: value as Values | undefined,
    subjects: subjectsOf(step, outline),
  });

  switch (input.widget) {
    case 'choice':
      return (
        <Choice
          label={label}
          value={value as string}
          none={input.none}
          options={input.options(step, place)}
          onChange={(chosen) => field.onChange(chosen || undefined)}
        />
      );
    case 'choices':
      return (
        <Choices
          {...field}
          value={value as string[]}
          none={input.none}
          options={input.options(step, place)}
        />
      );
    case 'flag':
      return <Flag {...field} value={value as boolean} />;
    case 'text':
      return <TextField {...field} value={value} input={input} isTemplate={holds === 'template'} />;
    case 'addresses':
      return <AddressesField {...field} value={value} />;
    case 'names':
      return (
        <TagsInput
          label={label}
          description={`Such as ${input.example}. Press Enter after each.`}
          splitChars={[]}
          value={(value ?? []) as string[]}
          onChange={(names) => field.onChange(names.length > 0 ? names : undefined)}
        />
      );
    case 'pages':
      return <PageFields {...field} value={value as Pages} />;
    case 'count':
      return <Count {...field} value={value as number} none={input.none} max={input.max} />;
    case 'sort':
      return <SortFields {...field} value={value as Query['sort']} fields={input.fields(step, place)} />;
    case 'figures':
      return (
        <FigureFields {...naming} value={value as Query['aggregate']} fields={input.fields(step, place)} />
      );
    case 'writes':
      return <WriteFields {...form} label={label} step={step as StepOf<'change'>} />;
    case 'branches':
      return <BranchFields {...form} label={label} step={step as StepOf<'parallel'>} />;
    case 'requirement':
      return <RequirementFields {...form} label={label} />;
    case 'value':
      if (isNamedValues(value)) return <ValuesEditor {...namedValues()} />;

      return (
        <ValueInput label={label} value={value} onChange={(typed) => field.onChange(typed ?? undefined)} />
      );
    case 'values':
      return <ValuesEditor {...namedValues()} slots={input.slots(step, place)} />;
    case 'filter':
      return (
        <FilterEditor
          {...field}
          filter={value as Filter}
          collection={input.collection(step, place)}
          collections={form.context.collections}
        />
      );
    case 'action-values':
      return (
        <ActionFields
          {...namedValues()}
          context={form.context}
          collection={place.collection?.name}
          action={input.action(step)}
        />
      );
    case 'form':
      return <FormEditor {...naming} form={value as Form} collections={form.context.collections} />;
    case 'options':
      return <DecisionFields {...form} label={label} step={step as StepOf<'condition'>} />;
    case 'tool':
      return <ToolChoice {...field} value={value as string} connector={input.connector(step)} />;
    case 'tool-arguments':
      return <ToolArguments {...namedValues()} connector={input.connector(step)} tool={input.tool(step)} />;
  }
}

/** The settings that belong to the step's own kind, as its descriptor lists them. */
export function KindFields(form: StepForm): ReactNode {
  return ownKeysOf(form.step).map(([name, key]) => <KeyField key={name} {...key} name={name} form={form} />);
}
