import { ALREADY_DONE, APPROVAL_LAPSED } from '../machine/question.ts';
import type { Entry } from '../machine/run.ts';
import { changedAlong } from '../runs/changed-along.ts';
import { meetRequirement } from './basis/requirement.ts';
import { askingBefore, hasAskedTheSame, lastAskingOf } from './basis/visits.ts';
import { consentsOf } from './consents.ts';
import type { Asking } from './decision.ts';
import type { Execution } from './execution.ts';
import { readOrFail } from './failure.ts';
import type { StepContext } from './step-context.ts';

interface EarlierAsking {
  /** The last of the step's questions before the run went back. Its rules' come after its own. */
  latest?: Entry;
  /** Where this one was put. */
  last?: Entry;
  /** Whether what was said there may still count. */
  isStanding?: boolean;
}

/** Once the step has an answer, only a rule that has not asked at this visit can have an earlier one. */
function earlierAskingOf(context: StepContext, { question: { rule }, reason }: Asking): EarlierAsking {
  const latest = reason === ALREADY_DONE ? undefined : lastAskingOf(context);
  const isStanding = latest?.isSetAside && !latest.context.declined && !context.dataOf(latest).outdated;
  const isNewRule =
    rule !== undefined && consentsOf(context).every((entry) => context.dataOf(entry).question?.rule !== rule);
  if (context.answer && !(isStanding && isNewRule)) return {};

  return { latest, last: (isStanding && askingBefore(context, latest, rule)) || latest, isStanding };
}

/** Puts a step's question. Nobody is asked the very same twice: what they said before the run went back stands. */
export async function ask(
  execution: Execution,
  context: StepContext,
  compose: () => Promise<Asking>,
): Promise<void> {
  const asking = await readOrFail(execution, async (through) => {
    through(context);
    const composed = await compose();
    // Nobody is asked to approve what would then be refused.
    if (composed.question.proposal) await meetRequirement(context, context.records);

    return composed;
  });
  if (!asking) return;

  const { entry } = execution;
  const { question, shown } = asking;
  const { last, isStanding, latest } = earlierAskingOf(context, asking);
  const {
    outdated,
    answer,
    votes,
    question: earlier,
    agreedAt = last?.stepIndex,
  } = last ? context.dataOf(last) : {};
  const along = outdated ? changedAlong(earlier?.proposal, question.proposal) : [];
  const isSame = last !== undefined && !last.context.declined && hasAskedTheSame(context, last, asking);
  const data = {
    ...asking.data,
    ...context.trace,
    question,
    shown,
    shownAsOf: context.asOf,
    changed: along.length > 0 ? [...(outdated?.changed ?? []), ...along] : outdated?.changed,
  };

  const mayStand = isSame && isStanding && !outdated;
  if (mayStand && last.context.completedBy !== undefined)
    return execution.apply(
      entry,
      { type: 'answer-carried', from: last.stepIndex },
      { ...data, answer, votes, agreedAt, ...(context.answer && { replaces: latest?.stepIndex }) },
    );

  const spent = entry.renews === undefined ? undefined : APPROVAL_LAPSED;
  const standing = isSame && (mayStand ? votes : outdated?.validVotes);

  execution.apply(
    entry,
    { type: 'asked', reason: outdated?.reason ?? asking.reason ?? spent, inbox: question.quorum?.inbox },
    standing && standing.length > 0 ? { ...data, answer, votes: standing, agreedAt } : data,
  );
}
