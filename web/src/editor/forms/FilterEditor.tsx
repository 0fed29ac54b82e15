import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Field } from '../../../../src/definition/catalog.ts';
import {
  type FieldLeaf,
  type Filter,
  isOnRelation,
  type Operator,
} from '../../../../src/definition/filter.ts';
import { Notice } from '../../parts/Notice.tsx';
import { filterInWords } from '../../wording/filter.ts';
import { humanize } from '../../wording/names.ts';
import { Choice, Row, Rows, ValueInput } from './inputs.tsx';

const TAKES_A_LIST: Operator[] = ['In', 'NotIn', 'IncludesAll', 'IncludesNone'];

interface Props {
  label: string;
  filter: Filter | undefined;
  fields: Field[];
  onChange(filter: Filter | undefined): void;
}

export function FilterEditor({ label, filter, fields, onChange }: Props): ReactNode {
  const parts =
    filter && 'conditions' in filter && filter.aggregator === 'And'
      ? filter.conditions
      : filter
        ? [filter]
        : [];
  const leaves = parts.filter((part): part is FieldLeaf => 'field' in part && !isOnRelation(part));
  if (filter && leaves.length < parts.length) {
    return (
      <Notice>
        {label} {filterInWords(filter)}. Change this filter in the YAML view.
      </Notice>
    );
  }

  const [first] = fields;
  const set = (conditions: FieldLeaf[]): void =>
    onChange(conditions.length > 1 ? { aggregator: 'And', conditions } : conditions[0]);

  return (
    <Rows
      label={label}
      add="Add a condition"
      onAdd={first && (() => set([...leaves, { field: first.name, operator: 'Equal' }]))}
    >
      {[...leaves.entries()].map(([position, leaf]) => {
        const field = fields.find(({ name }) => name === leaf.field);
        const takesList = TAKES_A_LIST.includes(leaf.operator);
        const patch = (keys: Partial<FieldLeaf>): void => set(leaves.with(position, { ...leaf, ...keys }));

        return (
          <Row
            key={position}
            label={`Condition ${position + 1}`}
            onRemove={() => set(leaves.toSpliced(position, 1))}
          >
            <Group grow gap={8}>
              <Choice
                label="Field"
                value={leaf.field}
                options={fields.map(({ name }) => name)}
                onChange={(name) => patch({ field: name })}
              />
              <Choice
                label="Operator"
                value={leaf.operator}
                options={field?.operators.map((value) => ({ value, label: humanize(value) })) ?? []}
                onChange={(operator) => patch({ operator: operator as Operator })}
              />
            </Group>
            <ValueInput
              label="Value"
              description={takesList ? 'A list, such as ["paid", "sent"]' : undefined}
              value={leaf.value}
              slot={takesList ? undefined : field}
              onChange={(value) => patch({ value: value ?? undefined })}
            />
          </Row>
        );
      })}
    </Rows>
  );
}
