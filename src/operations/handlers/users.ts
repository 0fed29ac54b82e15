import type { Actor } from '../../access/actor.ts';
import {
  clearSecondFactor,
  correctInvitation,
  createPasswordLink,
  editUser,
  inviteUser,
} from '../../access/administer.ts';
import { inboxesOfUser } from '../../access/grants.ts';
import { may } from '../../access/levels.ts';
import { type MailingSite, passLinkOn } from '../../access/link-emails.ts';
import type { IssuedLink } from '../../access/links.ts';
import { authorOf } from '../../audit/log.ts';
import { CountersignError } from '../../errors.ts';
import { listUsers, memberOf, teamsOf, type User } from '../../store/users.ts';
import type * as declared from '../declared/users.ts';
import type { Handlers } from '../handler.ts';
import { isoTime, slicedPage } from '../views/page.ts';
import { userViewOf } from '../views/user.ts';

async function passOn(site: MailingSite, admin: Actor, user: User, link: IssuedLink) {
  return { ...(await passLinkOn(site, admin, user, link)), expiresAt: isoTime(link.expiresAt) };
}

function teamsGiven(team: string | undefined, teams: string[] | undefined): string[] | undefined {
  if (team === undefined) return teams;
  if (teams && teams[0] !== team)
    throw new CountersignError(
      'invalid_input',
      '`team` must be the first of `teams`. Send only one of the two.',
    );

  return teams ?? [team];
}

export const userHandlers: Handlers<keyof typeof declared> = {
  async listUsers({ core }, paging) {
    const newestFirst = (await listUsers(core.store)).sort((a, b) => b.id - a.id);
    const { items, nextCursor } = slicedPage(newestFirst, paging);

    return { items: await Promise.all(items.map((user) => userViewOf(core, user))), nextCursor };
  },

  async inviteUser({ core, actor }, { team, teams, ...input }) {
    const given = teamsGiven(team, teams);
    if (!given) throw new CountersignError('invalid_input', 'Give `team` or `teams`.');

    const { user, link } = await inviteUser(core, authorOf(actor), { ...input, ...memberOf(given) });

    return { user: await userViewOf(core, user), link: await passOn(core, actor, user, link) };
  },

  async correctInvitation({ core, actor }, { id, email }) {
    const { user, link } = await correctInvitation(core, authorOf(actor), id, email);

    return { user: await userViewOf(core, user), link: await passOn(core, actor, user, link) };
  },

  async editUser({ core, actor }, { id, team, teams, ...change }) {
    const user = await editUser(core, actor, id, { ...change, teams: teamsGiven(team, teams) });
    core.signals.refreshPages();

    return userViewOf(core, user);
  },

  async createPasswordLink({ core, actor }, { id }) {
    const { user, link } = await createPasswordLink(core, authorOf(actor), id);

    return passOn(core, actor, user, link);
  },

  async clearSecondFactor({ core, actor }, { id }) {
    const user = await clearSecondFactor(core, actor, id);
    core.signals.refreshPages();

    return userViewOf(core, user);
  },

  async listTeammates({ core, actor: { user } }) {
    const ownInboxes = inboxesOfUser(core.settings, user);
    const everybody = (await listUsers(core.store)).map((each) => ({
      ...each,
      teams: teamsOf(each),
      inboxes: inboxesOfUser(core.settings, each),
      disabled: each.disabledAt !== null,
    }));
    const items = everybody.filter(
      ({ teams, inboxes }) =>
        may(user, 'supervise') ||
        teams.some((team) => teamsOf(user).includes(team)) ||
        inboxes.some((inbox) => ownInboxes.includes(inbox)),
    );

    return { items, nextCursor: null };
  },
};
