import { Group, TagsInput, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { FILE_TYPE, type FormField, MAX_DECIMALS } from '../../../../src/definition/form-schema.ts';

interface Props {
  field: FormField;
  patch(keys: Partial<FormField>): void;
}

const EXAMPLES: Partial<Record<FormField['type'], string>> = { date: '2026-03-31', boolean: 'true or false' };

/** What a field takes beyond its type, and what it holds if it is left empty. */
export function FieldLimits({ field, patch }: Props): ReactNode {
  const { type } = field;

  function input(key: 'min' | 'max' | 'default', label: string): ReactNode {
    // A number stays text while it is being typed, as "0." is.
    const read = (text: string) => (type === 'number' && String(Number(text)) === text ? Number(text) : text);

    return (
      <TextInput
        label={label}
        placeholder={EXAMPLES[type]}
        value={String(field[key] ?? '')}
        onChange={({ target }) => patch({ [key]: target.value === '' ? undefined : read(target.value) })}
      />
    );
  }

  if (type === 'list') return null;
  if (type === 'file')
    return (
      <TagsInput
        label="Accepted files"
        description="Such as application/pdf, image/* or .csv. Press Enter after each."
        placeholder={field.accept ? undefined : 'Any file'}
        value={field.accept ?? []}
        onChange={(typed) => {
          const accept = typed
            .map((each) => (/^\w+$/.test(each) ? `.${each}` : each))
            .filter((each) => FILE_TYPE.test(each));

          patch({ accept: accept.length > 0 ? accept : undefined });
        }}
      />
    );

  return (
    <>
      {(type === 'number' || type === 'date') && (
        <Group grow gap={8}>
          {input('min', 'From')}
          {input('max', 'Up to')}
          {type === 'number' && (
            <TextInput
              label="Decimals"
              inputMode="numeric"
              value={field.decimals ?? ''}
              onChange={({ target }) =>
                patch({
                  decimals: /^\d+$/.test(target.value)
                    ? Math.min(Number(target.value), MAX_DECIMALS)
                    : undefined,
                })
              }
            />
          )}
        </Group>
      )}
      {input('default', 'Default')}
    </>
  );
}
