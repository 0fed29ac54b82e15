import { COMMAND_LINE } from '../../../src/audit/log.ts';
import { publishVersion } from '../../../src/publishing/publish.ts';
import { changeWorkflow } from '../../../src/publishing/trigger-settings.ts';

/** Every second version of a workflow begins with this approval, which the others lack. */
export const ADDED = {
  id: 'added',
  type: 'guideline',
  prompt: '<added>[amount=@${{ record.amount }}]',
  approval: { inbox: 'reviews' },
};

const hasAddedApproval = (version) => version % 2 === 0;

export const leadingWayOf = (version) => (hasAddedApproval(version) ? [ADDED.id] : []);

export async function publishNextVersion({ core }, workflowId) {
  const { workflow } = await core.plans.of({ workflowId, version: 1 });

  await changeWorkflow(core, workflowId, (transaction, stored) =>
    publishVersion(core, transaction, COMMAND_LINE, stored, {
      ...workflow,
      steps: [...(hasAddedApproval(stored.version + 1) ? [ADDED] : []), ...workflow.steps],
    }),
  );
}
