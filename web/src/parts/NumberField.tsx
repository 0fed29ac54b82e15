import { TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { numberInLocale, readNumber } from '../wording/numbers.ts';

interface Props {
  label: string;
  description: string | undefined;
  required: boolean;
  value: string;
  onChange(numeral: string | null): void;
}

/** A number stays text all the way to the server, so that no digit of it is rounded. */
export function NumberField({ value, onChange, ...labels }: Props): ReactNode {
  const [typed, setTyped] = useState<string>();
  const [isLeft, setLeft] = useState(false);
  const text = typed !== undefined && (readNumber(typed) ?? '') === value ? typed : numberInLocale(value);
  const problem =
    text === typed && text.trim() !== '' && value === ''
      ? `Write a number like ${numberInLocale('1234.50')}, with no mark for thousands.`
      : '';

  return (
    <TextInput
      {...labels}
      ref={(input) => input?.setCustomValidity(problem)}
      inputMode="decimal"
      value={text}
      error={isLeft && problem}
      onBlur={() => setLeft(true)}
      onInvalid={() => setLeft(true)}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(readNumber(target.value) ?? null);
      }}
    />
  );
}
