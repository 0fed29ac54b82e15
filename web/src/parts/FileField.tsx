import { Button, FileInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { sendUpload } from '../../../src/doors/client/index.ts';
import { api, BASE_URL } from '../server/api.ts';

export const UPLOAD = ['upload'];

async function upload(file: File | null): Promise<string | null> {
  if (!file) return null;

  const ticket = await api.requestActionFileUpload({
    filename: file.name,
    mimeType: file.type || 'application/octet-stream',
  });
  if (file.size > ticket.maxBytes)
    throw new Error(`A file is at most ${Math.floor(ticket.maxBytes / 2 ** 20)} MB.`);

  // The page may be open under another name than the public address, and may call only its own origin.
  const { pathname, search } = new URL(ticket.uploadUrl);

  return sendUpload({ ...ticket, uploadUrl: BASE_URL.origin + pathname + search }, file);
}

interface Props {
  label: string;
  description: string | undefined;
  required: boolean;
  onChange(handle: string | null): void;
}

export function FileField({ onChange, ...labels }: Props): ReactNode {
  const { mutate, isPending, error, variables } = useMutation({
    mutationKey: UPLOAD,
    mutationFn: upload,
    onSettled: (handle) => onChange(handle ?? null),
  });

  return (
    <>
      <FileInput
        {...labels}
        placeholder="Choose a file"
        disabled={isPending}
        error={error?.message}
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
