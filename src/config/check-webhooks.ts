import type { Path } from '../definition/cel/template.ts';
import { checkName, named } from '../definition/checks/context.ts';
import { refuseKeys } from '../definition/checks/keys.ts';
import type { Finding } from '../definition/document/problem.ts';
import type { Workflow } from '../definition/workflow.ts';
import type { Settings } from './settings.ts';
import type { Route } from './webhook-settings.ts';

function checkStart(
  route: Route,
  { name, collection, inputs = {}, triggers }: Workflow,
  path: Path,
): Finding[] {
  const lacksRecord = collection !== '' && route.record === undefined;
  const isOff: Finding = {
    path: [...path, 'workflow'],
    severity: 'warning',
    message: `The file of "${name}" does not switch its webhook trigger on.`,
    suggestion: 'Add "webhook: true" to its "triggers".',
  };

  return [
    ...(triggers?.webhook ? [] : [isOff]),
    ...(lacksRecord
      ? [{ path, message: `"record" is missing: "${name}" runs on one of "${collection}".` }]
      : []),
    ...(collection === '' ? refuseKeys(route, ['record'], `"${name}" runs on no record`, path) : []),
    ...Object.keys(route.inputs ?? {}).flatMap((input) =>
      checkName('input', input, Object.keys(inputs), [...path, 'inputs', input]),
    ),
  ];
}

/** A workflow that no file has may have been made in the editor, so that is only a warning. */
export function checkWebhooks({ webhooks }: Settings, workflows: Workflow[]): Finding[] {
  const names = workflows.map(({ name }) => name);

  return Object.entries(webhooks).flatMap(([name, { routes }]) =>
    routes.flatMap((route, index): Finding[] => {
      const path = ['webhooks', name, 'routes', index];
      const workflow = named(workflows, route.workflow ?? '');
      if (workflow) return checkStart(route, workflow, path);

      return checkName('workflow', route.workflow, names, [...path, 'workflow']).map((finding) => ({
        ...finding,
        severity: 'warning',
      }));
    }),
  );
}
