import { Button, FileButton, Group, Stack, Textarea } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { inPlainWords } from '../wording/errors.ts';

const MAX_BYTES = 1_000_000;

async function textOf(file: File): Promise<string> {
  if (file.size > MAX_BYTES) throw new Error('A CSV file is at most 1 MB.');

  return file.text();
}

interface Props {
  label: string;
  description?: string;
  required: boolean;
  /** What the header row is to hold. */
  columns: string[];
  text: string;
  onChange(text: string): void;
  onLeave(): void;
}

/** A list as the text of a spreadsheet, which the server reads. */
export function SheetField({ columns, description, text, onChange, onLeave, ...labels }: Props): ReactNode {
  const read = useMutation({ mutationFn: textOf, onSuccess: (content) => onChange(content) });

  return (
    <Stack gap={6}>
      <Textarea
        {...labels}
        description={`${description ?? ''} Paste the cells with their header row: ${columns.join(', ')}.`}
        rows={6}
        wrap="off"
        spellCheck={false}
        value={text}
        error={read.error && inPlainWords(read.error)}
        onChange={({ target }) => onChange(target.value)}
      />
      <Group gap={8}>
        <FileButton
          key={read.submittedAt}
          accept=".csv,.tsv,.txt"
          onChange={(file) => file && read.mutate(file)}
        >
          {(props) => (
            <Button {...props} variant="default" h={28} leftSection={<Upload size={13} />}>
              Upload a CSV file
            </Button>
          )}
        </FileButton>
        <Button variant="subtle" h={28} disabled={text !== ''} onClick={onLeave}>
          Type the items instead
        </Button>
      </Group>
    </Stack>
  );
}
