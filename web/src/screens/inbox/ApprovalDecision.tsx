import { Button, Group, Textarea } from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import { useDraft } from '../../parts/draft.ts';
import { Notice } from '../../parts/Notice.tsx';
import { Steady } from '../../parts/Steady.tsx';
import { useShortcuts } from '../../parts/shortcuts.ts';
import { api } from '../../server/api.ts';
import { announceFailure, useChange } from '../../server/changes.ts';
import { useMe } from '../../server/me.ts';
import { useDigitKeys } from '../task/AnswerButtons.tsx';
import { hasVotedOn, missingVotesOf, Tally } from '../task/Votes.tsx';
import { WhatChanged } from '../task/WhatChanged.tsx';
import type { Approval } from './items.ts';

export function ApprovalDecision({
  approval: { id, revision, changes, changed, whyNotApprove, requestedBy, undo, approval, rule },
}: {
  approval: Approval;
}): ReactNode {
  const me = useMe();
  const isOwn = me.id === requestedBy?.id;
  const hasVoted = hasVotedOn({ approval, undo }, me);
  const isLastWord = !approval || missingVotesOf(approval) === 1;
  const [comment, setComment] = useDraft(`request ${id}`, '');
  const commentBox = useRef<HTMLTextAreaElement>(null);
  const buttons = useDigitKeys();
  const decide = useChange(
    (decision: 'approve' | 'reject') =>
      api.decideApproval({ id, revision, decision, comment: comment.trim() || undefined }),
    { onError: announceFailure },
  );
  useShortcuts({ C: () => commentBox.current?.focus() });

  return (
    <>
      <WhatChanged changed={changed} />
      {approval && <Tally approval={approval} rule={rule} />}
      {whyNotApprove && <Notice>{whyNotApprove}</Notice>}
      <Textarea
        ref={commentBox}
        aria-label="Comment"
        placeholder="Add a comment (optional)"
        autosize
        maxLength={2000}
        value={comment}
        onChange={({ target }) => setComment(target.value)}
      />
      <Steady subject={String(revision)}>
        <Group gap="xs" ref={buttons}>
          {!whyNotApprove && !hasVoted && (
            <Button disabled={decide.isPending} onClick={() => decide.mutate('approve')}>
              {isLastWord ? `Approve and ${changes ? 'write' : 'run'}` : 'Approve'}
            </Button>
          )}
          <Button variant="default" disabled={decide.isPending} onClick={() => decide.mutate('reject')}>
            {isOwn ? 'Withdraw' : 'Reject'}
          </Button>
        </Group>
      </Steady>
    </>
  );
}
