import { settleAbandonedEffects } from '../../../src/effects/recovery.ts';
import { createOrder } from './company.ts';
import { Judge } from './judge.ts';

const EDITS = [
  'amount',
  'amount',
  'amount',
  'credit',
  'link',
  'price',
  'item',
  'replace',
  'line',
  'unseen',
  'unseen',
];
const CALL_ACTIONS = ['callService', 'callTool', 'sendEmail'];

/** What histories of runs and of requests share: an order, a judge, and a limited amount of bad luck. */
export class History {
  #luckLeft = 7;
  /** More in a row would be an outage, after which a person is rightly asked. */
  #cutsLeft = 4;
  /** The lines of the order's draft as the last answer showed them. */
  shownLineIds;

  static async begin(world, people, drawn, id, random) {
    const history = new this();
    const order = await createOrder(world.company, id, random);
    world.histories.set(id, history);

    return Object.assign(history, {
      ...world,
      ...people,
      drawn,
      order,
      random,
      judge: new Judge(drawn, order),
    });
  }

  /** One of these, now and then, until the bad luck is used up. */
  mishap(kinds, oneIn = 4) {
    if (this.#luckLeft === 0 || this.random.below(oneIn) > 0) return undefined;

    const kind = this.random.oneOf(kinds);
    this.#luckLeft -= 1;
    if (!kind.startsWith('cut')) return kind;
    if (this.#cutsLeft-- <= 0) return undefined;

    this.judge.note(kind);

    return kind;
  }

  async edit(kind = this.random.oneOf(EDITS)) {
    if (kind === 'line' && this.deletedLineIds) return;

    await this.order.edit(kind);
    this.judge.note(kind, JSON.stringify(this.order.facts()));
  }

  async noticeWrites() {
    for (const { kind, id, stated } of await this.order.newWrites()) {
      if (kind === 'payment') this.judge.payments.push(String(id));
      if (stated.includes('<discard')) this.deletedLineIds = this.order.lineIds.map(String);
      this.judge.happened(stated);
    }
  }

  /** A service has been called. Another program may change something before it answers. */
  async called(stated, outcome) {
    try {
      await this.noticeWrites();
      this.judge.called(stated, outcome);
      if (this.mishap(['edit'])) await this.edit();
    } catch (error) {
      this.failure ??= error;
    }
  }

  /** Sends a request, and now and then the same once more at the same moment. At most one may count. */
  async click(person, path, body) {
    const clicks = this.random.below(8) === 0 ? [0, 1] : [0];
    const answers = await Promise.all(clicks.map(() => person.post(path, body)));
    this.judge.require(
      answers.every(({ status }) => status < 500),
      'Caution',
      `${path} gave ${answers[0].text}`,
    );

    return answers.find(({ status }) => status === 200) ?? answers[0];
  }

  noteLinesIn(changes = []) {
    if (changes.some(({ collection }) => collection === 'drafts'))
      this.shownLineIds = idsIn(changes, 'draft_lines');
  }

  /** The log has every row that was written or went along, and every call. */
  async holdLogToAccount(query) {
    const { judge, server, deletedLineIds = [] } = this;
    let entries = await server.activity(query);

    // An action's write that was cut off is settled from its receipt.
    if (entries.some(({ action, status }) => action === 'create' && status === 'unknown')) {
      await settleAbandonedEffects(server.core);
      entries = await server.activity(query);
    }

    const changes = entries
      .filter(({ status }) => status === 'completed')
      .flatMap(({ action, collectionName: collection, recordIds, changes: rows = [] }) =>
        action === 'create' ? recordIds.map((recordId) => ({ collection, recordId })) : rows,
      );
    const same = (one, other) => one.toSorted().join() === other.toSorted().join();
    const calls = (status) =>
      entries.filter((entry) => CALL_ACTIONS.includes(entry.action) && entry.status === status).length;

    judge.require(
      same(idsIn(changes, 'payments'), judge.payments),
      'Once',
      `the log has the payments ${idsIn(changes, 'payments')}`,
    );
    judge.require(
      same(idsIn(changes, 'draft_lines'), deletedLineIds),
      'Whole',
      'the log lacks lines that went along',
    );
    if (this.shownLineIds && this.deletedLineIds)
      judge.require(same(this.shownLineIds, deletedLineIds), 'Whole', 'lines went along that were not shown');
    judge.require(
      calls('completed') === judge.calls.done && calls('unknown') === judge.calls.inDoubt,
      'Known',
      `the log has ${calls('completed')} calls as completed and ${calls('unknown')} as unknown`,
    );
  }
}

function idsIn(changes, name) {
  return changes.filter(({ collection }) => collection === name).map(({ recordId }) => recordId);
}
