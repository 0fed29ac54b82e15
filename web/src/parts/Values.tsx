import { Stack } from '@mantine/core';
import { Fragment, type ReactNode, useState } from 'react';
import { isFile, isFileDigest } from '../../../src/definition/file.ts';
import { holdsMask } from '../../../src/definition/masks/mask.ts';
import { isValues, type Value, type Values } from '../../../src/definition/value.ts';
import { humanize } from '../wording/names.ts';
import { sizeInWords } from '../wording/numbers.ts';
import { FileLink, LoggedFile } from './Files.tsx';
import { useTableOrder } from './field-order.ts';
import { LongTable } from './LongTable.tsx';
import { MaskedText } from './MaskedText.tsx';

const MAX_ITEMS_UNFOLDED = 5;
const MAX_BASE64_UNFOLDED = 2000;

function isRow(value: Value): value is Values {
  return isValues(value) && !isFile(value);
}

export function RowsTable({ label, rows }: { label: string; rows: Values[] }): ReactNode {
  const fields = useTableOrder([...new Set(rows.flatMap(Object.keys))]);

  return (
    <LongTable
      label={label}
      rows={[...rows.entries()]}
      keyOf={([position]) => position}
      columns={fields.map((field) => ({
        name: field,
        head: humanize(field),
        cell: ([, row]) => <ValueText value={row[field]} />,
      }))}
    />
  );
}

function isLongBase64(text: string): boolean {
  return text.length > MAX_BASE64_UNFOLDED && text.length % 4 === 0 && !/[^A-Za-z\d+/=]/.test(text);
}

/** A file in a column, which would fill many screens. */
function Encoded({ text }: { text: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);

  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Encoded data, {sizeInWords((text.length / 4) * 3)}</summary>
      {isOpen && <span className="exact">{text}</span>}
    </details>
  );
}

/** Numbers, dates and text appear exactly as the database holds them. */
export function ValueText({ value }: { value: Value | undefined }): ReactNode {
  if (value === null || value === undefined) return <span className="quiet">Empty</span>;
  if (value === '') return <span className="quiet">Blank text</span>;
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'string' && holdsMask(value)) return <MaskedText text={value} />;
  if (typeof value === 'string' && isLongBase64(value)) return <Encoded text={value} />;
  if (typeof value !== 'object') return <span className="exact">{value}</span>;
  if (isFile(value)) return <FileLink file={value} />;
  if (isFileDigest(value)) return <LoggedFile {...value} />;
  if (Object.keys(value).length === 0) return <span className="quiet">None</span>;
  if (!Array.isArray(value)) return <Fields values={value} />;
  if (value.length > MAX_ITEMS_UNFOLDED && value.every(isRow))
    return <RowsTable label="Items" rows={value} />;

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

export function Fields({ values, collection }: { values: Values; collection?: string }): ReactNode {
  const names = useTableOrder(Object.keys(values), collection);

  return (
    <dl className="fields">
      {names.map((name) => (
        <Fragment key={name}>
          <dt>{humanize(name)}</dt>
          <dd>
            <ValueText value={values[name]} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function hasValues(values: Values | undefined): values is Values {
  return Object.values(values ?? {}).some((value) => value !== null);
}
