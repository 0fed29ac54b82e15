import { own } from '../access/grants.ts';
import { type Settings, teamEntry } from '../config/settings.ts';
import type { Way } from '../store/outbox.ts';
import { type Membership, teamsOf } from '../store/users.ts';
import type { Address } from '../tasks/task.ts';

// An entry of `notify` is named after an inbox, or is `team:NAME`. These return only entries that the settings have.

function configured(settings: Settings, names: string[]): string[] {
  return names.filter((name) => own(settings.notify, name) !== undefined);
}

/** The team's own, and those of its inboxes. */
export function entriesOfTeam(settings: Settings, team: string): string[] {
  return configured(settings, [teamEntry(team), ...(own(settings.teams, team)?.inboxes ?? [])]);
}

export function entriesOfUser(settings: Settings, user: Membership): string[] {
  return teamsOf(user).flatMap((team) => entriesOfTeam(settings, team));
}

/** What waits in an inbox also waits for each team that has it. */
export function entriesAt(settings: Settings, { inbox, team }: Address): string[] {
  if (inbox === null) return configured(settings, [teamEntry(team)]);

  const teams = Object.keys(settings.teams).filter((name) => settings.teams[name]?.inboxes.includes(inbox));

  return configured(settings, [inbox, ...teams.map(teamEntry)]);
}

export function sendsEmail(settings: Settings, entries: string[]): boolean {
  return entries.some((name) => own(settings.notify, name)?.email === true);
}

/** One entry for each URL, or each Slack channel, among them. */
export function withDistinct(settings: Settings, way: Way, entries: string[]): string[] {
  const places = entries.map((name) => own(settings.notify, name)?.[way]);

  return entries.filter((_, index) => places[index] !== undefined && places.indexOf(places[index]) === index);
}
