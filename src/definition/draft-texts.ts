import { isSeq, parseDocument } from 'yaml';
import { z } from 'zod';
import { type CheckContext, type Finding, reviewWorkflow } from './check.ts';
import { barsPublishing } from './document/problem.ts';
import { locate, readDocument } from './document/read.ts';
import { name } from './kinds/common-keys.ts';
import { MAX_SAVED_CASES, type SavedCase, savedCaseSchema } from './test-case.ts';
import type { Workflow } from './workflow.ts';
import type { Problem } from './yaml.ts';

const NOT_IN_A_DRAFT = {
  id: 'A draft gets its id by itself, so this was left out.',
  triggers: 'A person sets the triggers, on the page of the published workflow, so these were left out.',
};

/** What the editor would refuse to publish is an error here, and the rest a warning. */
export function problemsOfDraft(
  text: string,
  { id, triggers, ...definition }: Workflow,
  context: CheckContext,
): Problem[] {
  const leftOut = (['id', 'triggers'] as const)
    .filter((key) => ({ id, triggers })[key] !== undefined)
    .map((key): Finding => ({ path: [key], severity: 'warning', message: NOT_IN_A_DRAFT[key] }));
  const findings = reviewWorkflow(definition, context).map(
    (finding): Finding => ({ ...finding, severity: barsPublishing(finding) ? undefined : 'warning' }),
  );

  return locate(text, [...leftOut, ...findings]);
}

/** One case or a list, as in a test file. */
export function readDraftCases(
  text: string,
  workflowName: string,
): { cases?: SavedCase[]; problems: Problem[] } {
  const one = savedCaseSchema
    .extend({
      workflow: name
        .refine((given) => given === workflowName, 'It names another workflow. Leave it out')
        .optional(),
      as: z
        .unknown()
        .refine(
          (given) => given === undefined,
          'The cases of a draft run as the person you act for. Leave "as" out',
        )
        .optional(),
    })
    .transform(({ workflow: _workflow, as: _as, ...testCase }): SavedCase => testCase);
  const list = z
    .array(one)
    .max(MAX_SAVED_CASES)
    .refine(
      (cases) => new Set(cases.map((each) => each.name)).size === cases.length,
      'Two cases have one name',
    );
  const { value, problems } = readDocument<SavedCase | SavedCase[]>(
    text,
    isSeq(parseDocument(text).contents) ? list : one,
  );

  return { cases: value && [value].flat(), problems };
}
