import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Values } from '../../../../src/definition/value.ts';
import { isValues } from '../../../../src/definition/value.ts';
import { Fields, hasValues, RowsTable } from '../../parts/Values.tsx';
import type { RunStep } from '../../server/api.ts';
import { counted } from '../../wording/names.ts';

const MAX_UNFOLDED_FIELDS = 5;

function FoundRows({ label, records }: { label: string; records: Values[] }): ReactNode {
  return (
    <details>
      <summary>{counted(records.length, 'row')} found</summary>
      <Stack pt="xs">
        <RowsTable label={label} rows={records} />
      </Stack>
    </details>
  );
}

/** What a step read, or was answered. */
export function Findings({ step }: { step: RunStep }): ReactNode {
  const { result = {}, change, changes, votes, stepDefinition } = step;
  if (change || changes || stepDefinition.type === 'condition') return null;

  const { records } = result;
  if (stepDefinition.taskType === 'query' && Array.isArray(records)) {
    return records.length > 0 ? (
      <FoundRows label={stepDefinition.title} records={records.filter(isValues)} />
    ) : (
      <span className="quiet">No rows found</span>
    );
  }

  const { approvers: _, ...withoutApprovers } = result;
  const values = votes ? withoutApprovers : result;
  if (!hasValues(values)) return null;
  if (Object.keys(values).length <= MAX_UNFOLDED_FIELDS) return <Fields values={values} />;

  return (
    <details>
      <summary>{Object.keys(values).length} fields</summary>
      <Stack pt="xs">
        <Fields values={values} />
      </Stack>
    </details>
  );
}
