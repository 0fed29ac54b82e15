import { useDebouncedValue } from '@mantine/hooks';
import { skipToken, useQuery } from '@tanstack/react-query';
import { templatesIn } from '../../../src/definition/cel/template.ts';
import { type Slot, slotsOf } from '../../../src/definition/form.ts';
import type { Values } from '../../../src/definition/value.ts';
import { api } from '../server/api.ts';

export function useEditorContext() {
  return useQuery({ queryKey: ['editor-context'], queryFn: () => api.getEditorContext() });
}

export function useVersion(id: string, version: number | null) {
  return useQuery({
    queryKey: ['workflow-version', id, version],
    queryFn:
      version === null ? skipToken : async () => (await api.getWorkflowVersion({ id, version })).definition,
  });
}

export function useConnectorTools(name: string) {
  return useQuery({
    queryKey: ['connector-tools', name],
    queryFn: name === '' ? skipToken : async () => (await api.listConnectorTools({ name })).items,
    staleTime: 30_000,
  });
}

async function readComputedForm(collectionName: string, actionName: string, values: Values): Promise<Slot[]> {
  const { recordIds } = await api.list({ collectionName });
  const { fields } = await api.getActionForm({
    collectionName,
    actionName,
    recordIds: recordIds.slice(0, 1),
    values,
  });

  return slotsOf(
    Object.fromEntries(fields.map(({ name, type, enumValues }) => [name, { type, enum: enumValues }])),
  );
}

/** The fields that an action asks for on its collection's first record, given the values that are written out. */
export function useComputedForm(
  action: { name: string; collection: string } | undefined,
  values: Values = {},
) {
  const fixed = Object.entries(values).filter(
    ([, value]) => value !== null && templatesIn(value).length === 0,
  );
  const [settled] = useDebouncedValue(JSON.stringify(Object.fromEntries(fixed)), 300);

  return useQuery({
    queryKey: ['computed-form', action?.collection, action?.name, settled],
    queryFn: action ? () => readComputedForm(action.collection, action.name, JSON.parse(settled)) : skipToken,
    staleTime: 60_000,
  });
}
