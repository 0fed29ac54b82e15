import type { Unapproved } from '../effects/gate.ts';
import type { Intent } from '../machine/intent.ts';
import type { Demand, Quorum, Vote } from '../machine/question.ts';
import type { Entry } from '../machine/run.ts';
import { taskOfQuorum } from '../runs/permissions.ts';
import { askAfresh, underRule } from '../runs/requests/asking.ts';
import { isRequest } from '../store/approvals.ts';
import { findUser } from '../store/users.ts';
import { entriesAgreeingTo } from '../tasks/request.ts';
import type { Asking } from './decision.ts';
import type { StepContext } from './step-context.ts';
import type { StepView } from './step-view.ts';

/** The entries at which people have agreed to the current effect: at the step's own question, then at each rule's. */
export function consentsOf(view: StepView): Entry[] {
  return view.entry.context.completedBy === undefined ? [] : entriesAgreeingTo(view.open, view.entry);
}

/** Whoever approves an action or a request alone has voted for it as well. */
async function votesAt(view: StepView, entry: Entry): Promise<Vote[]> {
  const { votes, question, answer } = view.dataOf(entry);
  const { completedBy: userId = 0, answeredAt: at = 0 } = entry.context;
  if (votes || question?.kind !== 'approval') return votes ?? [];

  return [
    { userId, at, email: (await findUser(view.core.store, userId))?.email ?? '', comment: answer?.comment },
  ];
}

/** The votes so far that count for this quorum too. */
export async function votesFor(view: StepView, quorum: Quorum): Promise<Vote[]> {
  const task = taskOfQuorum(view.open, quorum);
  const counting = new Map<number, Vote>();

  for (const entry of consentsOf(view)) {
    for (const vote of await votesAt(view, entry))
      if (await view.outside.isEntitled(vote.userId, task)) counting.set(vote.userId, vote);
  }

  return [...counting.values()];
}

export function isActionApproved(view: StepView, isSame: (proposal?: Intent) => boolean): boolean {
  return consentsOf(view).some((entry) => {
    const { kind, rule, proposal } = view.dataOf(entry).question ?? {};

    return kind === 'approval' && rule === undefined && isSame(proposal);
  });
}

/** The question that the gate wants answered before it lets this effect through. */
export async function askForApproval(
  context: StepContext,
  proposal: Intent,
  { demand }: Unapproved,
): Promise<Asking> {
  if (proposal.type === 'call' && context.isHandedRecord(proposal)) await context.use([['record']]);
  if (!demand) return context.ask({ kind: 'approval', proposal }, 'needs-approval');

  // Where this rule has asked before, the votes that still count come along, and nothing else of that question.
  const follows = consentsOf(context).flatMap((entry) =>
    context.dataOf(entry).question?.rule === demand.rule ? [] : entry.stepIndex,
  );
  const asking = await askOnceMore(context, proposal, demand);

  return {
    ...asking,
    question: { ...asking.question, follows },
    reason: 'needs-approval',
    data: { votes: await votesFor(context, demand.quorum), answer: {} },
  };
}

async function askOnceMore(context: StepContext, proposal: Intent, demand: Demand): Promise<Asking> {
  const { core, open } = context;
  context.quorum = demand.quorum;
  if (!isRequest(open)) return context.ask({ kind: 'confirm', proposal, rule: demand.rule });

  const { question, shown, sources } = underRule(await askAfresh(core, context, open), demand);
  context.drawOn(sources);

  return { kind: 'ask', question, shown };
}
