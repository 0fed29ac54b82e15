import type { Workflow } from '../../../../src/definition/workflow.ts';
import { definitionOf } from '../../../../src/definition/workflow.ts';
import { parseWorkflow } from '../../../../src/definition/yaml.ts';

export function readYaml(text: string): { draft?: Workflow; problems: string[] } {
  const { workflow, problems } = parseWorkflow(text);

  return {
    draft: workflow && definitionOf(workflow),
    problems: problems.map(({ line, message, suggestion = '' }) =>
      `Line ${line}: ${message} ${suggestion}`.trim(),
    ),
  };
}
