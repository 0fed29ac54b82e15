import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Notice } from '../../parts/Notice.tsx';
import { api } from '../../server/api.ts';

interface Props {
  collection: string;
  field: string;
  text: string;
}

/** The checker does not see the data, so only the records can tell how a field of free text is spelt. */
export function SpellingHint({ collection, field, text }: Props): ReactNode {
  const [value] = useDebouncedValue(text, 500);
  const { data } = useQuery({
    queryKey: ['spellings', collection, field, value],
    queryFn: () => api.list({ collectionName: collection, filters: { field, operator: 'ILike', value } }),
    enabled: value !== '',
    staleTime: 60_000,
  });
  const spellings = data?.records.map((record) => String(record[field])) ?? [];
  const other = spellings.find((each) => each.toLowerCase() === text.toLowerCase());
  if (other === undefined || spellings.includes(text)) return null;

  return (
    <Notice tone="warn">
      Records have "{other}", which "{text}" does not match. Letter case counts.
    </Notice>
  );
}
