import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Values } from '../../../../src/definition/value.ts';
import type { Input, Output } from '../../../../src/doors/client/index.ts';
import { api } from '../../server/api.ts';

type Form = Output<'getActionForm'>;

/** A field that has gone, or a choice that is no longer offered, keeps no value. */
function onlyOffered(values: Values, { fields }: Form): Values {
  const kept = Object.entries(values).filter(([name, value]) => {
    const field = fields.find((each) => each.name === name);

    return field && (value === null || (field.enumValues?.map(String).includes(String(value)) ?? true));
  });

  return kept.length === Object.keys(values).length ? values : Object.fromEntries(kept);
}

/** Which fields there are can depend on the values so far. `isCurrent` says that the form is the one for these values. */
export function useActionForm(call: Omit<Input<'getActionForm'>, 'values'>) {
  const [values, setValues] = useState<Values>({});
  const [shown, setShown] = useState<Form>();
  const [settled] = useDebouncedValue(values, 250);
  const { data, error, refetch } = useQuery({
    queryKey: ['action-form', call, settled],
    queryFn: () => api.getActionForm({ ...call, values: settled }),
    staleTime: 'static',
    gcTime: 0,
  });
  const isCurrent = data !== undefined && settled === values;

  if (data && data !== shown) setShown(data);
  if (isCurrent && onlyOffered(values, data) !== values) setValues(onlyOffered(values, data));

  const form = Object.fromEntries(
    (shown?.fields ?? []).map((field) => [
      field.name,
      { ...field, required: field.isRequired, enum: field.enumValues },
    ]),
  );

  return {
    form,
    values,
    setValues,
    isCurrent,
    isLoaded: shown !== undefined,
    needsApproval: shown?.needsApproval,
    error,
    refetch,
  };
}
