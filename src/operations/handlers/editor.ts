import type { z } from 'zod';
import { actionFormSchema } from '../../actions/code/form-schema.ts';
import type { Workflow } from '../../definition/workflow.ts';
import { draftContext } from '../../publishing/draft-checks.ts';
import {
  callersOf,
  createDraft,
  type Edited,
  isAutomated,
  publishDraft,
  readEdited,
  replaceDraft,
  setArchived,
} from '../../publishing/drafts.ts';
import { impactOf } from '../../runs/impact/impact.ts';
import { findDraft, listVersions } from '../../store/drafts.ts';
import { listWorkflows } from '../../store/workflows.ts';
import type * as declared from '../declared/editor.ts';
import type { draftDetail } from '../declared/editor-shapes.ts';
import type { Handlers } from '../handler.ts';
import { isoTime, slicedPage } from '../views/page.ts';
import { planOfDraft, previewDraft } from './editor-preview.ts';
import { assertCasesPass } from './test-cases.ts';

type DraftView = z.input<typeof draftDetail>;

function viewOf(edited: Edited): DraftView {
  return {
    ...edited,
    collectionName: edited.definition.collection,
    isArchived: edited.archivedAt !== null,
    isAutomated: isAutomated(edited),
  };
}

export const editorHandlers: Handlers<keyof typeof declared> = {
  getEditorContext: async ({ core }) => ({
    ...(await draftContext(core, core.store)),
    actions: core.actions.map(({ name, collection, idempotent, form = {} }) => ({
      name,
      collection,
      idempotent,
      form: typeof form === 'function' ? undefined : actionFormSchema.parse(form),
    })),
    hasReceipts: core.database.hasReceipts(),
    hasModel: core.settings.ai !== undefined,
    needsSecondManager: core.settings.publishing.otherPerson,
  }),

  async listDrafts({ core }, paging) {
    const page = slicedPage(await listWorkflows(core.store), paging);
    const items: DraftView[] = [];

    for (const stored of page.items) {
      const draft = await findDraft(core.store, stored.id);
      if (draft) items.push(viewOf({ ...stored, ...draft }));
    }

    return { ...page, items };
  },

  async createWorkflow({ core, actor }, header) {
    const definition: Workflow = { ...header, steps: [{ id: 'end', type: 'end', title: 'Done' }] };
    const label = (name: string): string => `created the workflow "${name}"`;

    return viewOf(await createDraft(core, actor, definition, { action: 'createWorkflow', label }));
  },

  async duplicateWorkflow({ core, actor }, { id, name }) {
    const original = await readEdited(core.store, id);
    const label = (copy: string): string => `duplicated the workflow "${original.name}" as "${copy}"`;

    return viewOf(
      await createDraft(
        core,
        actor,
        { ...original.definition, name },
        { action: 'duplicateWorkflow', label },
      ),
    );
  },

  getDraft: async ({ core }, { id }) => viewOf(await readEdited(core.store, id)),

  async saveDraft({ core, actor }, { definition, ...from }) {
    const label = (name: string): string => `saved a draft of the workflow "${name}"`;

    return viewOf(await replaceDraft(core, actor, from, definition, { action: 'saveDraft', label }));
  },

  async publishDraft(request, from) {
    // Revisions only rise, so a draft that is saved after this is not the one that `from` names.
    await assertCasesPass(request, from.id);

    return viewOf(await publishDraft(request.core, request.actor, from));
  },

  async getDraftImpact({ core, actor }, { id, definition }) {
    const { version, definition: saved } = await readEdited(core.store, id);
    const next = await planOfDraft(core, definition ?? saved);

    return version === null
      ? { weakened: [], parked: [], comparedRuns: 0, runs: [] }
      : impactOf(core, actor, await core.plans.of({ workflowId: id, version }), next);
  },

  setWorkflowArchived: async ({ core, actor }, { id, isArchived }) =>
    viewOf(await setArchived(core, actor, id, isArchived)),

  listWorkflowCallers: async ({ core }, { id }) => ({ items: await callersOf(core, id) }),

  async listWorkflowVersions({ core }, { id, ...paging }) {
    await readEdited(core.store, id);
    const versions = await listVersions(core.store, id);

    return slicedPage(
      versions.map((each) => ({ ...each, createdAt: isoTime(each.createdAt) })),
      paging,
    );
  },

  getWorkflowVersion: async ({ core }, { id, version }) => ({
    definition: (await core.plans.of({ workflowId: id, version })).workflow,
  }),

  async restoreWorkflowVersion({ core, actor }, { version, ...from }) {
    const { workflow } = await core.plans.of({ workflowId: from.id, version });
    const label = (name: string): string => `restored version ${version} into the draft of "${name}"`;

    return viewOf(
      await replaceDraft(core, actor, from, workflow, { action: 'restoreWorkflowVersion', label }),
    );
  },

  previewDraft,

  async convertFromBpmn(_request, { base64, ...options }) {
    const { importBpmn } = await import('../../bpmn/index.ts');

    return { definition: await importBpmn(Buffer.from(base64, 'base64'), options) };
  },

  async listBpmnPools(_request, { base64 }) {
    const { listPools } = await import('../../bpmn/index.ts');

    return { pools: await listPools(Buffer.from(base64, 'base64')) };
  },

  async convertToBpmn(_request, { definition }) {
    const { exportBpmn } = await import('../../bpmn/index.ts');

    return { xml: await exportBpmn(definition) };
  },
};
