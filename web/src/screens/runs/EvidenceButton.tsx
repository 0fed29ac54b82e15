import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { download } from '../../parts/download.ts';
import { api, type Run } from '../../server/api.ts';
import { announceFailure } from '../../server/changes.ts';
import { useMay } from '../../server/me.ts';

export function EvidenceButton({ run }: { run: Run }): ReactNode {
  const seesOthers = useMay('supervise');
  const seesDefinitions = useMay('edit-workflows');
  const evidence = useMutation({
    mutationFn: () => api.getEvidence({ id: run.id }),
    onSuccess: ({ fileName, content }) => download(fileName, content, 'application/json'),
    onError: announceFailure,
  });
  if (!seesOthers || !seesDefinitions || run.steps.some(({ isWithheld }) => isWithheld)) return null;

  return (
    <Button
      variant="default"
      leftSection={<Download size={14} />}
      loading={evidence.isPending}
      onClick={() => evidence.mutate()}
    >
      Download evidence
    </Button>
  );
}
