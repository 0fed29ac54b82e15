import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Field } from '../../../../src/definition/catalog.ts';
import { namesOf } from '../../../../src/definition/checks/context.ts';
import { type Figure, figuresOf, type Query } from '../../../../src/definition/kinds/query.ts';
import type { Rename } from '../../../../src/definition/renames/mentions.ts';
import { withoutUndefined } from '../model/edits.ts';
import { freeName } from '../model/new-step.ts';
import { Choice, Flag, UniqueName } from './inputs.tsx';
import { Row, Rows } from './Rows.tsx';

const OPERATIONS: { value: Figure['operation']; label: string }[] = [
  { value: 'sum', label: 'Sum' },
  { value: 'avg', label: 'Average' },
  { value: 'min', label: 'Lowest' },
  { value: 'max', label: 'Highest' },
  { value: 'countDistinct', label: 'Different values' },
];

interface Props<Given> {
  label: string;
  value: Given;
  fields: Field[];
  onChange(value: Given, rename?: Rename): void;
}

export function SortFields({ label, value, fields, onChange }: Props<Query['sort']>): ReactNode {
  return (
    <>
      <Choice
        label={label}
        none="Nothing"
        value={value?.field}
        options={namesOf(fields.filter(({ isSortable }) => isSortable))}
        onChange={(field) => onChange(field ? { ...value, field } : undefined)}
      />
      {value && (
        <Flag
          label="Highest first"
          value={value.ascending === false}
          onChange={(isReversed) =>
            onChange(withoutUndefined({ ...value, ascending: isReversed ? false : undefined }))
          }
        />
      )}
    </>
  );
}

export function FigureFields({ label, value, fields, onChange }: Props<Query['aggregate']>): ReactNode {
  const figures = figuresOf({ aggregate: value });
  const taken = namesOf(figures);

  function set(next: Figure[], rename?: Rename): void {
    const entries = next.map(({ name, operation, field }) => [name, { [operation]: field }]);

    onChange(entries.length > 0 ? Object.fromEntries(entries) : undefined, rename);
  }

  function add(): void {
    set([
      ...figures,
      { name: freeName('total', (name) => taken.includes(name)), operation: 'sum', field: '' },
    ]);
  }

  return (
    <Rows label={label} add="Add a figure" onAdd={fields.length > 0 ? add : undefined}>
      {[...figures.entries()].map(([position, figure]) => {
        const patch = (keys: Partial<Figure>, rename?: Rename): void =>
          set(figures.with(position, { ...figure, ...keys }), rename);

        return (
          <Row
            key={position}
            label={`Figure ${position + 1}`}
            onRemove={() => set(figures.toSpliced(position, 1))}
          >
            <UniqueName
              label="Name"
              value={figure.name}
              taken={taken}
              onChange={(name) => patch({ name }, { of: 'name', owner: [], from: figure.name, to: name })}
            />
            <Group grow gap={8}>
              <Choice
                label="Takes the"
                value={figure.operation}
                options={OPERATIONS}
                onChange={(operation) => patch({ operation: operation as Figure['operation'] })}
              />
              <Choice
                label="Of"
                value={figure.field}
                options={namesOf(fields)}
                onChange={(field) => patch({ field })}
              />
            </Group>
          </Row>
        );
      })}
    </Rows>
  );
}
