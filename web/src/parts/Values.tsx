import { Stack } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { holdsMask } from '../../../src/definition/masks/mask.ts';
import type { Value, Values } from '../../../src/definition/value.ts';
import { humanize } from '../wording/names.ts';
import { MaskedText } from './MaskedText.tsx';

/** Numbers, dates and text appear exactly as the database holds them. */
export function ValueText({ value }: { value: Value | undefined }): ReactNode {
  if (value === null || value === undefined) return <span className="quiet">Empty</span>;
  if (value === '') return <span className="quiet">Blank text</span>;
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'string' && holdsMask(value)) return <MaskedText text={value} />;
  if (typeof value !== 'object') return <span className="exact">{value}</span>;
  if (Object.keys(value).length === 0) return <span className="quiet">None</span>;
  if (!Array.isArray(value)) return <Fields values={value} />;

  return (
    <Stack gap={4}>
      {Object.entries(value).map(([position, item]) => (
        <div key={position} className="listed-value">
          <ValueText value={item} />
        </div>
      ))}
    </Stack>
  );
}

export function Fields({ values }: { values: Values }): ReactNode {
  return (
    <dl className="fields">
      {Object.entries(values).map(([name, value]) => (
        <Fragment key={name}>
          <dt>{humanize(name)}</dt>
          <dd>
            <ValueText value={value} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function hasValues(values: Values | undefined): values is Values {
  return Object.values(values ?? {}).some((value) => value !== null);
}
