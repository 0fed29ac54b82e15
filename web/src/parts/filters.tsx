import { NativeSelect, TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { type ReactNode, useEffect, useRef } from 'react';

export type Search = Record<string, string | undefined>;

/** Filters live in the address, so that every view can be shared. */
export function useFilters(): [Search, (change: Search) => void] {
  const search: Search = useSearch({ strict: false });
  const navigate = useNavigate();

  return [
    search,
    (change) => navigate({ to: '.', search: (old: Search) => ({ ...old, ...change }), replace: true }),
  ];
}

interface FilterProps {
  name: string;
  label: string;
  /** Filters that a change of this one empties. */
  resets?: Search;
}

export function SelectFilter({
  name,
  label,
  resets,
  any,
  choices,
}: FilterProps & { any: string; choices: [value: string, label: string][] }): ReactNode {
  const [search, setFilters] = useFilters();

  return (
    <NativeSelect
      size="xs"
      maw={260}
      aria-label={label}
      value={search[name] ?? ''}
      data={[{ value: '', label: any }, ...choices.map(([value, text]) => ({ value, label: text }))]}
      onChange={({ target }) => setFilters({ ...resets, [name]: target.value || undefined })}
    />
  );
}

/** A filter's name stays in sight once it is filled in. */
export function labelled(prefix: string): Omit<TextInputProps, 'name' | 'label'> {
  return {
    leftSection: prefix,
    leftSectionWidth: prefix.length * 6 + 22,
    leftSectionPointerEvents: 'none',
    placeholder: '',
  };
}

interface TextFilterProps extends FilterProps {
  /** What may be typed in front of the value, and is no part of it. */
  lead?: RegExp;
}

export function TextFilter({
  name,
  label,
  resets,
  lead,
  ...rest
}: TextFilterProps & TextInputProps): ReactNode {
  const [search, setFilters] = useFilters();
  const input = useRef<HTMLInputElement>(null);
  const apply = useDebouncedCallback(
    (text: string) => setFilters({ ...resets, [name]: text || undefined }),
    250,
  );
  const applied = search[name] ?? '';

  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = applied;
  }, [applied]);

  return (
    <TextInput
      ref={input}
      size="xs"
      aria-label={label}
      placeholder={label}
      onChange={({ target }) => apply(lead ? target.value.trim().replace(lead, '') : target.value)}
      {...rest}
    />
  );
}

function momentOf(day: string | undefined, time: string): string | undefined {
  return (day && new Date(`${day}T${time}`).toJSON()) || undefined;
}

/** A day is the reader's own. */
export function endOfDay(day: string | undefined): string | undefined {
  return momentOf(day, '23:59:59.999');
}

/** From the first moment of one day to the last of another. */
export function timesOf({ from, to }: Search): { from?: string; to?: string } {
  return { from: momentOf(from, '00:00'), to: endOfDay(to) };
}

export function PeriodFilter(): ReactNode {
  return (
    <>
      <TextFilter name="from" label="From" type="date" {...labelled('From')} />
      <TextFilter name="to" label="To" type="date" {...labelled('To')} />
    </>
  );
}
