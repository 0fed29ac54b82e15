import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { BY_LINK, DEFAULT_PAGES, MAX_PAGES, type Pages } from '../../../../src/definition/kinds/http.ts';
import { withoutUndefined } from '../model/edits.ts';
import { Count, Flag } from './inputs.tsx';

interface Props {
  label: string;
  value: Pages | undefined;
  onChange(value: Pages | undefined): void;
}

const EXPRESSIONS = [
  { key: 'items', label: "A page's items", description: 'Such as body.data' },
  {
    key: 'next',
    label: 'The next page',
    description: `${BY_LINK} for the Link header, an address such as body.next, or {"cursor": body.cursor}`,
  },
] as const;

export function PageFields({ label, value, onChange }: Props): ReactNode {
  return (
    <>
      <Flag
        label={label}
        value={value !== undefined}
        onChange={(isOn) => onChange(isOn ? { items: 'body', next: BY_LINK } : undefined)}
      />
      {value &&
        EXPRESSIONS.map(({ key, ...words }) => (
          <TextInput
            key={key}
            {...words}
            classNames={{ input: 'editor-code' }}
            spellCheck={false}
            value={value[key]}
            onChange={({ target }) => onChange({ ...value, [key]: target.value })}
          />
        ))}
      {value && (
        <Count
          label="Most pages"
          none={String(DEFAULT_PAGES)}
          max={MAX_PAGES}
          value={value.max}
          onChange={(max) => onChange(withoutUndefined({ ...value, max }))}
        />
      )}
    </>
  );
}
