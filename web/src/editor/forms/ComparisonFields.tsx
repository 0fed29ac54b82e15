import { Group, NativeSelect } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Collection } from '../../../../src/definition/catalog.ts';
import {
  COMPARISONS,
  type Comparison,
  isMethod,
  needsValue,
  operatorsFor,
  readComparison,
  writeComparison,
} from '../model/comparison.ts';
import type { Subject } from '../model/subjects.ts';
import { numeralFrom, shownAs } from '../model/typed-value.ts';
import { Choice, Suggesting, suggestionsFor } from './inputs.tsx';
import { SpellingHint } from './SpellingHint.tsx';
import { SubjectOptions } from './ValuePicker.tsx';

interface Props {
  label: string;
  /** What it means to have chosen nothing. */
  none: string;
  /** It takes the focus from the button that has added it. */
  isNew: boolean;
  when: string;
  known: Subject[];
  collection: Collection | undefined;
  onChange(when: string | undefined): void;
}

function isComparable(left: Subject | undefined, right: Subject): boolean {
  const kindOf = (subject?: Subject) => subject?.type?.replace('Dateonly', 'Date').replace('Enum', 'String');

  return left !== right && kindOf(left) === kindOf(right);
}

export function ComparisonFields({
  label,
  none,
  isNew,
  when,
  known,
  collection,
  onChange,
}: Props): ReactNode {
  const byExpression = new Map(known.map((subject) => [subject.expression, subject]));
  const comparison = readComparison(when, [...byExpression.keys()]);
  const subject = byExpression.get(comparison?.subject ?? '');
  const others = known.filter((each) => each.expression === comparison?.other || isComparable(subject, each));
  const [typed, setTyped] = useState('');
  const valueOfTyped = (text: string): string => (subject?.type === 'Number' ? numeralFrom(text) : text);
  const isFreeText =
    subject?.type === 'String' && !subject.enumValues && subject.expression.startsWith('record');

  function patch(keys: Partial<Comparison>): void {
    const next: Comparison = { subject: '', operator: '==', value: '', ...comparison, ...keys };
    const chosen = byExpression.get(next.subject);
    const operator = operatorsFor(chosen?.type).includes(next.operator) ? next.operator : '==';
    const other = known.find((each) => each.expression === next.other && isComparable(chosen, each));

    onChange(
      chosen &&
        writeComparison(
          { ...next, operator, other: other?.expression },
          chosen.type,
          !chosen.isRequired,
          !other?.isRequired,
        ),
    );
  }

  return (
    <>
      <NativeSelect
        label={label}
        autoFocus={isNew}
        value={comparison?.subject ?? ''}
        onChange={({ target }) => patch({ subject: target.value })}
      >
        <option value="">{when !== '' && !comparison ? 'The expression below holds' : none}</option>
        <SubjectOptions subjects={known} />
      </NativeSelect>
      {comparison && (
        <Group grow gap={8}>
          <Choice
            label="Operator"
            value={comparison.operator}
            options={[...new Set([...operatorsFor(subject?.type), comparison.operator])].map((value) => ({
              value,
              label: COMPARISONS[value],
            }))}
            onChange={(operator) => patch({ operator: operator as Comparison['operator'] })}
          />
          {needsValue(comparison.operator) && !comparison.other && (
            <Suggesting
              label="Value"
              placeholder={subject?.type?.startsWith('Date') ? '2026-03-31' : undefined}
              value={
                valueOfTyped(typed) === comparison.value ? typed : shownAs(comparison.value, subject?.type)
              }
              suggestions={suggestionsFor(subject)}
              onChange={(text) => {
                setTyped(text);
                patch({ value: valueOfTyped(text) });
              }}
            />
          )}
        </Group>
      )}
      {comparison &&
        needsValue(comparison.operator) &&
        !isMethod(comparison.operator) &&
        others.length > 0 && (
          <NativeSelect
            label="Compared with"
            value={comparison.other ?? ''}
            onChange={({ target }) => patch({ other: target.value })}
          >
            <option value="">A value that you type</option>
            <SubjectOptions subjects={others} />
          </NativeSelect>
        )}
      {collection && isFreeText && comparison && !comparison.other && (
        <SpellingHint collection={collection.name} field={subject.name} text={comparison.value} />
      )}
    </>
  );
}
