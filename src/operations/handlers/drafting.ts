import type { z } from 'zod';
import { authorOf } from '../../audit/log.ts';
import { recordsShownTo } from '../../core.ts';
import { problemsOfDraft, readDraftCases } from '../../definition/draft-texts.ts';
import { guideTo } from '../../definition/guide/guide.ts';
import type { Workflow } from '../../definition/workflow.ts';
import { definitionOf } from '../../definition/workflow.ts';
import { type Problem, parseWorkflow, workflowToYaml } from '../../definition/yaml.ts';
import { CountersignError } from '../../errors.ts';
import { saveAssistantsDraft } from '../../publishing/assistant-drafts.ts';
import { draftContext } from '../../publishing/draft-checks.ts';
import { readEdited } from '../../publishing/drafts.ts';
import { runSavedCase, type Verdict } from '../../runtime/cases/saved-cases.ts';
import { listTestCases } from '../../store/test-cases.ts';
import type { draftWorkflow } from '../declared/drafting.ts';
import type { Handlers, Request } from '../handler.ts';
import { planOfDraft } from './editor-preview.ts';

type Answer = z.input<typeof draftWorkflow.output>;

const UNREADABLE = 'Nothing was saved. Mend the problems, and send it again.';
const UNFINISHED = 'The draft is saved. Mend it, and send it again with this workflowId.';
const READY =
  'The draft is saved. Give the person the url, where they read it and publish it. They then switch on its triggers.';

function within(text: 'yaml' | 'tests', problems: Problem[]): NonNullable<Answer['problems']> {
  return problems.map((problem) => ({ in: text, ...problem }));
}

function urlOf({ core }: Request, id: string): string {
  return `${core.url()}/workflows/editor/${id}`;
}

async function verdictsOn({ core, actor }: Request, id: string, definition: Workflow): Promise<Verdict[]> {
  const plan = await planOfDraft(core, definition);
  const verdicts: Verdict[] = [];
  for (const testCase of await listTestCases(core.store, id))
    verdicts.push(await runSavedCase(core, actor, plan, testCase));

  return verdicts;
}

async function save(request: Request, yaml: string, tests?: string, workflowId?: string): Promise<Answer> {
  const { core, actor } = request;
  const { workflow, problems: inYaml } = parseWorkflow(yaml);
  const { cases, problems: inTests = [] } = workflow && tests ? readDraftCases(tests, workflow.name) : {};
  if (!workflow) {
    await core.activity.note(authorOf(actor), {
      action: 'draftWorkflow',
      label: 'sent a draft that could not be read via MCP',
    });

    return { workflowId, problems: within('yaml', inYaml), cases: [], next: UNREADABLE };
  }

  const definition = definitionOf(workflow);
  const { id } = await saveAssistantsDraft(core, actor, { id: workflowId, definition, cases });
  const found = problemsOfDraft(yaml, workflow, await draftContext(core, core.store));
  const problems = [...within('yaml', found), ...within('tests', inTests)];
  const isSound = problems.every(({ severity }) => severity === 'warning');
  const verdicts = isSound ? await verdictsOn(request, id, definition) : [];
  const isReady = isSound && verdicts.every(({ status }) => status !== 'failed');

  return {
    workflowId: id,
    url: urlOf(request, id),
    problems,
    cases: verdicts,
    next: isReady ? READY : UNFINISHED,
  };
}

async function guideFor({ core, actor }: Request): Promise<string> {
  const context = await draftContext(core, core.store);

  return guideTo({ ...context, collections: recordsShownTo(core, actor).collections() });
}

export const draftingHandlers: Handlers<'draftWorkflow'> = {
  async draftWorkflow(request, { yaml, tests, workflowId }) {
    const { core, actor } = request;
    if (yaml !== undefined) return save(request, yaml, tests, workflowId);
    if (tests !== undefined) throw new CountersignError('invalid_input', '`tests` goes with `yaml`.');

    const edited = workflowId === undefined ? undefined : await readEdited(core.store, workflowId);
    const label = edited ? `read the draft of "${edited.name}"` : 'read the guide to workflows';
    await core.activity.read(actor, { action: 'draftWorkflow', label: `${label} via MCP` });

    return edited
      ? { workflowId, url: urlOf(request, edited.id), yaml: workflowToYaml(edited.definition) }
      : { guide: await guideFor(request) };
  },
};
