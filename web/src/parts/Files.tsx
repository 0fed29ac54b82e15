import { Group, Stack, Text } from '@mantine/core';
import { Paperclip } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import {
  bareTypeOf,
  type FileDigest,
  type FileValue,
  filesIn,
  isShownInline,
  uploadIdOf,
} from '../../../src/definition/file.ts';
import { BASE_URL } from '../server/api.ts';
import { sizeInWords } from '../wording/numbers.ts';
import { Owner } from './owner.ts';

function useAddressOf({ fileHandle }: FileValue): string | undefined {
  const owner = useContext(Owner);

  return (
    owner &&
    new URL(`api/${owner.kind}/${owner.id}/files/${encodeURIComponent(uploadIdOf(fileHandle))}`, BASE_URL)
      .href
  );
}

export function FileLink({ file }: { file: FileValue }): ReactNode {
  const address = useAddressOf(file);

  return (
    <span className="file">
      <Paperclip size={13} aria-hidden />{' '}
      {address ? (
        <a className="link exact" href={address} target="_blank" rel="noreferrer">
          <bdi>{file.name}</bdi>
        </a>
      ) : (
        <bdi className="exact">{file.name}</bdi>
      )}{' '}
      <span className="quiet">{sizeInWords(file.size)}</span>
    </span>
  );
}

export function LoggedFile({ size, sha256 }: FileDigest): ReactNode {
  return (
    <span className="file">
      <Paperclip size={13} aria-hidden /> A file of {sizeInWords(size)}{' '}
      <span className="quiet exact">SHA-256 {sha256}</span>
    </span>
  );
}

function FileView({ file, isOpen }: { file: FileValue; isOpen: boolean }): ReactNode {
  const address = useAddressOf(file);
  const isPdf = bareTypeOf(file) === 'application/pdf';
  // A browser with no viewer, as on many phones, would download what a frame names.
  const isViewed = isOpen && isShownInline(file) && (!isPdf || navigator.pdfViewerEnabled);

  return (
    <Stack gap={6}>
      <Text size="sm">
        <FileLink file={file} />
      </Text>
      {isViewed && isPdf && (
        <iframe className="file-view" title={file.name} src={`${address}#navpanes=0&view=FitH`} />
      )}
      {isViewed && !isPdf && (
        <Group>
          <img className="file-view" alt={file.name} src={address} />
        </Group>
      )}
    </Stack>
  );
}

const MAX_FILES_OPEN = 3;

/** The files among these values, to be read where the decision is made. */
export function FileViews({ values }: { values: unknown }): ReactNode {
  const files = [...new Map(filesIn(values).map((file) => [file.fileHandle, file])).values()];

  return files.map((file, index) => (
    <FileView key={file.fileHandle} file={file} isOpen={index < MAX_FILES_OPEN} />
  ));
}
