import type { Workflow } from '../../../../src/definition/workflow.ts';
import { parseWorkflow } from '../../../../src/definition/yaml.ts';

/** The id and the triggers belong to the workflow, not to its draft. */
export function asDraft({ id: _id, triggers: _triggers, ...draft }: Workflow): Workflow {
  return draft;
}

export function readYaml(text: string): { draft?: Workflow; problems: string[] } {
  const { workflow, problems } = parseWorkflow(text);

  return {
    draft: workflow && asDraft(workflow),
    problems: problems.map(({ line, message, suggestion = '' }) =>
      `Line ${line}: ${message} ${suggestion}`.trim(),
    ),
  };
}
