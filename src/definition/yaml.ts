import { Document, isScalar, visit } from 'yaml';
import type { Problem } from './document/problem.ts';
import { readDocument } from './document/read.ts';
import { type Step, type Workflow, workflowSchema } from './workflow.ts';

export { locate } from './document/read.ts';
export type { Problem };

const MAX_ITEMS_ON_ONE_LINE = 8;

export function parseWorkflow(text: string): { workflow?: Workflow; problems: Problem[] } {
  const { value, problems } = readDocument(text, workflowSchema);

  return value ? { workflow: value, problems } : { problems };
}

function inReadingOrder({ id, type, title, ...rest }: Step): object {
  return { id, type, title, ...rest };
}

export function workflowToYaml({ steps, ...header }: Workflow): string {
  const document = new Document(
    { ...header, collection: header.collection || undefined, steps: steps.map(inReadingOrder) },
    { aliasDuplicateObjects: false },
  );

  visit(document, {
    Seq(_, list) {
      list.flow = list.items.length <= MAX_ITEMS_ON_ONE_LINE && list.items.every(isScalar);
    },
  });

  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
