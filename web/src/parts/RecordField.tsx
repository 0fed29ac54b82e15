import { Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Values } from '../../../src/definition/value.ts';
import { api } from '../server/api.ts';
import { inPlainWords } from '../wording/errors.ts';

interface RecordOption {
  value: string;
  label: string;
}

function labelOf(id: string, record: Values = {}): string {
  const text = Object.values(record).find((value) => typeof value === 'string' && value !== id);

  return text ? `#${id} ${String(text).slice(0, 60)}` : `#${id}`;
}

/** The first records that match the words, as the user's role shows them. */
export function useRecordOptions(
  collectionName: string,
  words: string,
  segment?: string,
): { options: RecordOption[] | undefined; error: Error | null } {
  const [search] = useDebouncedValue(words.trim() || undefined, 300);
  const input = { collectionName, search, segment, pagination: { size: 25, number: 1 } };
  const { data, error } = useQuery({
    queryKey: ['records', input],
    queryFn: () => api.list(input),
    placeholderData: keepPreviousData,
  });

  return {
    options: data?.recordIds.map((id, index) => ({ value: id, label: labelOf(id, data.records[index]) })),
    error,
  };
}

interface Props {
  label: string;
  description?: string;
  required: boolean;
  collection: string;
  /** A record's id, or empty. */
  value: string;
  onChange(id: string | null): void;
}

export function RecordField({ collection, value, onChange, ...labels }: Props): ReactNode {
  const [words, setWords] = useState('');
  const [picked, setPicked] = useState<RecordOption>();
  const chosen = picked?.value === value ? picked : { value, label: `#${value}` };
  // The input holds the chosen record's label, which is nothing to search for.
  const { options, error } = useRecordOptions(collection, words === chosen.label ? '' : words);
  const others = options?.filter((option) => option.value !== value) ?? [];

  return (
    <Select
      {...labels}
      searchable
      clearable={!labels.required}
      allowDeselect={false}
      placeholder="Search…"
      nothingFoundMessage={options ? 'None found' : 'Searching…'}
      error={error && inPlainWords(error)}
      data={value === '' ? others : [chosen, ...others]}
      filter={(found) => found.options}
      value={value || null}
      onSearchChange={setWords}
      onChange={(id, option) => {
        setPicked(option ?? undefined);
        onChange(id);
      }}
    />
  );
}
