import { Button, FileInput } from '@mantine/core';
import { useMutation, useMutationState } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isValues, type Value } from '../../../src/definition/value.ts';
import { sendUpload } from '../../../src/doors/client/index.ts';
import { api, BASE_URL } from '../server/api.ts';
import { inPlainWords } from '../wording/errors.ts';

const UPLOAD = ['upload'];

/** While a field shows a file that is on its way or was refused, its form would be sent without it. */
export function useLacksFile(): boolean {
  const statuses = useMutationState({
    filters: { mutationKey: UPLOAD },
    select: ({ state }) => state.status,
  });

  return statuses.some((status) => status === 'pending' || status === 'error');
}

/** The server goes by the handle alone. The name is for the form, should the person come back to it. */
async function upload(file: File | null): Promise<Value> {
  if (!file) return null;

  const ticket = await api.requestActionFileUpload({
    filename: file.name,
    mimeType: file.type || 'application/octet-stream',
  });
  if (file.size > ticket.maxBytes)
    throw new Error(`A file is at most ${Math.floor(ticket.maxBytes / 2 ** 20)} MB.`);

  // The page may be open under another name than the public address, and may call only its own origin.
  const { pathname, search } = new URL(ticket.uploadUrl);

  const fileHandle = await sendUpload({ ...ticket, uploadUrl: BASE_URL.origin + pathname + search }, file);

  return { fileHandle, name: file.name, mimeType: file.type };
}

interface Props {
  label: string;
  description: string | undefined;
  required: boolean;
  accept: string[] | undefined;
  value: Value | undefined;
  onChange(file: Value): void;
}

export function FileField({ accept, value, onChange, ...labels }: Props): ReactNode {
  const { mutate, isPending, error, variables } = useMutation({
    mutationKey: UPLOAD,
    mutationFn: upload,
    gcTime: 0,
    onSettled: (handle) => onChange(handle ?? null),
  });

  return (
    <>
      <FileInput
        {...labels}
        accept={accept?.join(',')}
        placeholder={isValues(value) ? String(value.name) : 'Choose a file'}
        clearable
        clearButtonProps={{ 'aria-label': `Remove ${labels.label}` }}
        disabled={isPending}
        error={error && `${inPlainWords(error)} To go on, remove this one or choose another.`}
        onChange={(file) => mutate(file)}
      />
      {error && (
        <Button variant="default" w="fit-content" onClick={() => mutate(variables)}>
          Upload again
        </Button>
      )}
    </>
  );
}
