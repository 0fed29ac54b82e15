import { Group, NativeSelect, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Collection } from '../../../../src/definition/catalog.ts';
import {
  COMPARISONS,
  type Comparison,
  needsValue,
  operatorsFor,
  readComparison,
  writeComparison,
} from '../model/comparison.ts';
import type { Subject } from '../model/subjects.ts';
import { numeralFrom, shownAs } from '../model/typed-value.ts';
import { Choice, Suggesting, suggestionsFor } from './inputs.tsx';
import { SpellingHint } from './SpellingHint.tsx';

interface Props {
  when: string | undefined;
  subjects: Subject[];
  collection: Collection | undefined;
  onChange(when: string | undefined): void;
}

/** The builder and the expression are two views of one text. */
export function ConditionBuilder({ when = '', subjects, collection, onChange }: Props): ReactNode {
  const byExpression = new Map(subjects.map((subject) => [subject.expression, subject]));
  const comparison = readComparison(when, [...byExpression.keys()]);
  const groups = [...new Set(subjects.map(({ group }) => group))];
  const subject = byExpression.get(comparison?.subject ?? '');
  const [typed, setTyped] = useState('');
  const valueOfTyped = (text: string): string => (subject?.type === 'Number' ? numeralFrom(text) : text);
  const isFreeText =
    subject?.type === 'String' && !subject.enumValues && subject.expression.startsWith('record');

  function patch(keys: Partial<Comparison>): void {
    const next: Comparison = { subject: '', operator: '==', value: '', ...comparison, ...keys };
    const chosen = byExpression.get(next.subject);
    const operator = operatorsFor(chosen?.type).includes(next.operator) ? next.operator : '==';

    onChange(chosen && writeComparison({ ...next, operator }, chosen.type, !chosen.isRequired));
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
              .filter((each) => each.group === group)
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
            options={[...new Set([...operatorsFor(subject?.type), comparison.operator])].map((value) => ({
              value,
              label: COMPARISONS[value],
            }))}
            onChange={(operator) => patch({ operator: operator as Comparison['operator'] })}
          />
          {needsValue(comparison.operator) && (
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
      {collection && isFreeText && comparison && (
        <SpellingHint collection={collection.name} field={subject.name} text={comparison.value} />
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
