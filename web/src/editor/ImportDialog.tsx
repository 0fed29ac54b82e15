import { Checkbox, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { inboxesHandedTo, withInboxes } from '../../../src/definition/handovers.ts';
import type { Workflow } from '../../../src/definition/workflow.ts';
import { Dialog } from '../parts/Dialog.tsx';
import { Choice } from './forms/inputs.tsx';
import { differencesBetween } from './model/difference.ts';
import { Differences } from './panels/Differences.tsx';

interface Offer {
  workflow: Workflow;
  imported: Workflow;
  inboxes: string[];
}

/** What an import cannot decide by itself. */
export function questionsOf({ workflow, imported, inboxes }: Offer) {
  return {
    lanes: inboxesHandedTo(imported).filter((lane) => !inboxes.includes(lane)),
    hasOtherSettings: differencesBetween(workflow, { ...imported, steps: workflow.steps }).length > 0,
  };
}

export function ImportDialog({
  onImport,
  onClose,
  ...offer
}: Offer & { onImport(workflow: Workflow): void; onClose(): void }): ReactNode {
  const { workflow, imported, inboxes } = offer;
  const { lanes, hasOtherSettings } = questionsOf(offer);
  // The steps were drawn for the fields of their own collection.
  const [takesSettings, setTakesSettings] = useState(imported.collection !== workflow.collection);
  const [chosen, setChosen] = useState(new Map<string, string>());
  const onSubmit = (): void =>
    onImport(withInboxes(takesSettings ? imported : { ...workflow, steps: imported.steps }, chosen));

  return (
    <Dialog title="Import the diagram" onClose={onClose} submit={{ label: 'Replace the steps', onSubmit }}>
      {lanes.length > 0 && <Text size="sm">Choose the inbox that takes the work of each lane.</Text>}
      {lanes.map((lane) => (
        <Choice
          key={lane}
          label={lane}
          none="Decide later"
          value={chosen.get(lane)}
          options={inboxes}
          onChange={(inbox) => setChosen(new Map(chosen).set(lane, inbox))}
        />
      ))}
      {hasOtherSettings && (
        <>
          <Text size="sm">The diagram also has settings that differ from this workflow's.</Text>
          <Differences before={workflow} after={{ ...imported, steps: workflow.steps }} />
          <Checkbox
            label="Replace these settings too"
            checked={takesSettings}
            onChange={({ target }) => setTakesSettings(target.checked)}
          />
        </>
      )}
    </Dialog>
  );
}
