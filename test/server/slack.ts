import { expect } from 'vitest';
import { createSignInLink } from '../../src/access/links.ts';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { PATIENTLY, startSlack } from '../support/slack.ts';
import { browserAt } from '../support/visitor.ts';
import { named, sendDue } from './notices.ts';

export const APPROVE = { 'Your answer': 'Approve' };
export const BY_TWO = {
  count: flow([{ ...VISIT, title: 'Count', approval: { inbox: 'reviews', count: 2 } }]),
};

export async function startWithSlack({ settings = {}, ...options } = {}, start = startServer) {
  const slack = await startSlack();
  const server = await start({
    workflows: BY_TWO,
    ...options,
    settings: { slack: slack.settings, notify: { reviews: { slack: '#approvals' } }, ...settings },
  });

  /** A copy of the message as it was first posted, like a screen that has not caught up. */
  async function message(at = 0) {
    await sendDue(server);
    await expect.poll(() => slack.messages.length, PATIENTLY).toBeGreaterThan(at);

    return structuredClone(slack.messages[at]);
  }

  async function codeOf({ user }) {
    const browser = browserAt(server.url);
    await browser.redeem(await createSignInLink(server.core, user.id));

    return (await browser.send('POST', '/api/me/slack/code', {})).body.code;
  }

  /** Links the person from the notice, and returns the dialog that follows. */
  const link = async (name, person, notice) =>
    slack.submit(name, await slack.click(name, notice), { Code: await codeOf(person) });

  const join = async (name, notice, profile = {}) => link(name, await named(server, name, profile), notice);

  return { slack, server, message, codeOf, link, join };
}
