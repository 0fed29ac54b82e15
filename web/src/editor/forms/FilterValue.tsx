import { TagsInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Field } from '../../../../src/definition/catalog.ts';
import { type FieldLeaf, takesValue } from '../../../../src/definition/filter.ts';
import type { Value } from '../../../../src/definition/value.ts';
import { shownAs, valueFrom } from '../model/typed-value.ts';
import { suggestionsFor, ValueInput } from './inputs.tsx';

const TAKES_A_LIST = ['In', 'NotIn', 'IncludesAll', 'IncludesNone'];
const TAKES_A_COUNT = [
  'LongerThan',
  'ShorterThan',
  'BeforeXHoursAgo',
  'AfterXHoursAgo',
  'PreviousXDays',
  'PreviousXDaysToDate',
];

export function operandOf(operator: string): 'list' | 'count' | 'related' | 'value' | 'none' {
  if (TAKES_A_LIST.includes(operator)) return 'list';
  if (TAKES_A_COUNT.includes(operator)) return 'count';
  if (operator.startsWith('Has')) return 'related';

  return takesValue(operator) ? 'value' : 'none';
}

interface Props {
  leaf: FieldLeaf;
  field: Field | undefined;
  onChange(value: Value | undefined): void;
}

export function FilterValue({ leaf: { operator, value }, field, onChange }: Props): ReactNode {
  const operand = operandOf(operator);
  if (operand === 'none' && value === undefined) return null;

  if (operand === 'list' && (value === undefined || Array.isArray(value))) {
    const type = field?.type === 'Array' ? 'String' : field?.type;
    const known = new Map((value ?? []).map((item) => [shownAs(item, type), item]));

    return (
      <TagsInput
        label="Values"
        description="Press Enter after each."
        splitChars={[]}
        data={suggestionsFor(field)}
        value={[...known.keys()]}
        onChange={(texts) =>
          onChange(
            texts.length > 0 ? texts.map((text) => known.get(text) ?? valueFrom(text, type)) : undefined,
          )
        }
      />
    );
  }

  return (
    <ValueInput
      label="Value"
      value={value}
      slot={operand === 'value' ? field : undefined}
      onChange={(typed) => onChange(typed ?? undefined)}
    />
  );
}
