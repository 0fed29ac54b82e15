import { titleOf } from '../../../../src/definition/graph.ts';
import type { Value } from '../../../../src/definition/value.ts';
import type { Step, Workflow } from '../../../../src/definition/workflow.ts';
import { findStep } from './edits.ts';
import { headerSettings, type Setting, stepSettings } from './settings-in-words.ts';

export interface Line {
  label: string;
  before: Value | undefined;
  after: Value | undefined;
}

export interface Difference {
  key: string;
  title: string;
  kind: 'Added' | 'Removed' | 'Changed';
  lines: Line[];
}

function byLabel(settings: Setting[] = []): Map<string, Setting> {
  return new Map(settings.map((setting) => [setting.label, setting]));
}

function compare(key: string, title: string, before?: Setting[], after?: Setting[]): Difference[] {
  const [old, fresh] = [byLabel(before), byLabel(after)];
  const lines = [...new Set([...old.keys(), ...fresh.keys()])]
    .filter((label) => JSON.stringify(old.get(label)?.value) !== JSON.stringify(fresh.get(label)?.value))
    .map((label) => ({ label, before: old.get(label)?.shown, after: fresh.get(label)?.shown }));
  const kind = before ? (after ? 'Changed' : 'Removed') : 'Added';

  return lines.length > 0 ? [{ key, title, kind, lines }] : [];
}

function settingsOf(workflow: Workflow, id: string): Setting[] | undefined {
  const step = findStep(workflow, id);

  return step && stepSettings(workflow, step);
}

export function differencesBetween(before: Workflow, after: Workflow): Difference[] {
  const steps = new Map<string, Step>([...before.steps, ...after.steps].map((step) => [step.id, step]));

  return [
    ...compare('workflow', 'Workflow settings', headerSettings(before), headerSettings(after)),
    ...[...steps].flatMap(([id, step]) =>
      compare(`step ${id}`, titleOf(step), settingsOf(before, id), settingsOf(after, id)),
    ),
  ];
}
