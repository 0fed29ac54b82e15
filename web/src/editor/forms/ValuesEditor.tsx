import type { ReactNode } from 'react';
import type { Slot } from '../../../../src/definition/form.ts';
import type { Value, Values } from '../../../../src/definition/value.ts';
import { freeName } from '../model/new-step.ts';
import type { Subject } from '../model/subjects.ts';
import { Choice, UniqueName, ValueInput } from './inputs.tsx';
import { Row, Rows } from './Rows.tsx';

interface Props {
  label: string;
  values: Values | undefined;
  /** Without them, any name may be typed. */
  slots?: Slot[];
  /** Offered where any name may be typed. */
  likely?: Slot[];
  subjects: Subject[];
  onChange(values: Values | undefined): void;
}

export function ValuesEditor({
  label,
  values = {},
  slots,
  likely = [],
  subjects,
  onChange,
}: Props): ReactNode {
  const entries = Object.entries(values);
  const taken = Object.keys(values);
  const free = slots?.map(({ name }) => name).filter((name) => !taken.includes(name));
  const offered = likely.map(({ name }) => name).filter((name) => !taken.includes(name));
  const added = free ? free[0] : (offered[0] ?? freeName('value', (name) => taken.includes(name)));
  const set = (next: [string, Value][]): void =>
    onChange(next.length > 0 ? Object.fromEntries(next) : undefined);

  return (
    <Rows
      label={label}
      add="Add a value"
      onAdd={added === undefined ? undefined : () => set([...entries, [added, null]])}
    >
      {[...entries.entries()].map(([position, [name, value]]) => {
        const naming = { value: name, onChange: (to: string) => set(entries.with(position, [to, value])) };

        return (
          <Row
            key={position}
            label={`Value ${position + 1}`}
            onRemove={() => set(entries.toSpliced(position, 1))}
          >
            {free ? (
              <Choice label="Field" options={[name, ...free]} {...naming} />
            ) : (
              <UniqueName label="Name" taken={taken} suggestions={offered} {...naming} />
            )}
            <ValueInput
              label="Value"
              value={value}
              slot={(slots ?? likely).find((slot) => slot.name === name)}
              subjects={subjects}
              onChange={(to) => set(entries.with(position, [name, to]))}
            />
          </Row>
        );
      })}
    </Rows>
  );
}
