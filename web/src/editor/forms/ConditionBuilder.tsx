import { Group, NativeSelect, Textarea } from '@mantine/core';
import type { ReactNode } from 'react';
import {
  COMPARISONS,
  type Comparison,
  needsValue,
  readComparison,
  writeComparison,
} from '../model/comparison.ts';
import type { Subject } from '../model/subjects.ts';
import { Choice, Suggesting, suggestionsFor } from './inputs.tsx';

const OPERATORS = Object.entries(COMPARISONS).map(([value, label]) => ({ value, label }));

interface Props {
  when: string | undefined;
  subjects: Subject[];
  onChange(when: string | undefined): void;
}

/** The builder and the expression are two views of one text. */
export function ConditionBuilder({ when = '', subjects, onChange }: Props): ReactNode {
  const byExpression = new Map(subjects.map((subject) => [subject.expression, subject]));
  const comparison = readComparison(when, [...byExpression.keys()]);
  const groups = [...new Set(subjects.map(({ group }) => group))];

  function patch(keys: Partial<Comparison>): void {
    const next: Comparison = { subject: '', operator: '==', value: '', ...comparison, ...keys };
    onChange(next.subject === '' ? undefined : writeComparison(next, byExpression.get(next.subject)?.type));
  }

  return (
    <>
      <NativeSelect
        label="When"
        value={comparison?.subject ?? ''}
        onChange={({ target }) => patch({ subject: target.value })}
      >
        <option value="">
          {when !== '' && !comparison ? 'The expression below holds' : 'Nothing else applies'}
        </option>
        {groups.map((group) => (
          <optgroup key={group} label={group}>
            {subjects
              .filter((subject) => subject.group === group)
              .map(({ expression, name }) => (
                <option key={expression} value={expression}>
                  {name}
                </option>
              ))}
          </optgroup>
        ))}
      </NativeSelect>
      {comparison && (
        <Group grow gap={8}>
          <Choice
            label="Operator"
            value={comparison.operator}
            options={OPERATORS}
            onChange={(operator) => patch({ operator: operator as Comparison['operator'] })}
          />
          {needsValue(comparison.operator) && (
            <Suggesting
              label="Value"
              value={comparison.value}
              suggestions={suggestionsFor(byExpression.get(comparison.subject))}
              onChange={(value) => patch({ value })}
            />
          )}
        </Group>
      )}
      <Textarea
        label="Expression"
        classNames={{ input: 'editor-code' }}
        rows={2}
        spellCheck={false}
        value={when}
        onChange={({ target }) => onChange(target.value || undefined)}
      />
    </>
  );
}
