import type { Finding } from '../document/problem.ts';
import type { Place } from '../kinds/kind.ts';
import { checkName, named, namesOf } from './context.ts';

/** `collection` is that of the records which the child would get: empty for none, and absent if it is not known. */
export function callableOn(collection: string | undefined, { context, workflowName }: Place): string[] {
  return namesOf(
    context.workflows.filter((each) => each.collection === collection && each.name !== workflowName),
  );
}

/** `misfit` is asked about the collection of a child that exists. */
export function checkChild(
  name: string,
  { context, workflowName }: Place,
  misfit: (collection: string) => Omit<Finding, 'path'> | undefined,
): Finding[] {
  const path = ['workflow'];

  if (name === workflowName) {
    return [{ path, message: 'A workflow cannot run itself.', suggestion: 'Loop back with "next" instead.' }];
  }

  const child = named(context.workflows, name);
  if (!child) return checkName('workflow', name, namesOf(context.workflows), path);

  const complaint = misfit(child.collection);

  return complaint ? [{ path, ...complaint }] : [];
}
