import { HIGH } from './drawing.ts';

export class Violation extends Error {}

/** By name, the facts that a text spells out, without what the run itself has added to them. */
function factsIn(text) {
  const facts = [];

  for (const [, name, spelled] of text.matchAll(/\[(\w+)=([\d@,.]*)\]/g)) {
    const value = spelled.replace(/@([\d.]+)/g, (_, number) => `@${Math.floor(number / 100) * 100}`);
    facts.push([name, value]);
    if (name === 'items')
      facts.push(...value.split(',').map((row) => [`price${row.split('@')[0]}`, `@${row.split('@')[1]}`]));
  }

  return facts;
}

const isHigh = (amount) => Number(amount.slice(1)) >= HIGH;
const isAboutItems = ([name]) => name === 'items';

/**
 * Holds one history to the five properties. It is told what people were shown and said, what others changed, and what
 * was written or called. It knows nothing of how Countersign keeps its promise.
 */
export class Judge {
  /** What has happened, in words, for the report of a violation. */
  story = [];
  payments = [];
  /** The questions that the run's version puts before all others. */
  leadingWay = [];
  calls = { done: 0, inDoubt: 0 };
  #time = 0;
  #stoodAt = 0;
  #open = [];
  /** By question and item, what its latest answer was given to, and by whom. */
  #answers = new Map();
  #sightings = new Map();
  #effects = new Map();
  #repeats = new Map();
  #lastCalls = new Map();
  #lastOf = {};
  #disabled = new Set();
  #actingId;
  #budgeted = 0;

  constructor(drawn, order) {
    Object.assign(this, { drawn, order });
  }

  require(isTrue, property, what) {
    if (!isTrue) throw new Violation(`${property}: ${what}\n${this.story.join('\n')}`);
  }

  /** Something has happened that is neither an answer nor an effect. */
  note(what, detail = '') {
    this.story.push(`${what} ${detail}`);
    this.#lastOf[what] = ++this.#time;
    if (what === 'amount' && this.order.amount < HIGH) this.#lastOf.low = this.#time;
  }

  get #hasBranches() {
    return Object.values(this.drawn.workflows ?? {}).some(({ steps }) =>
      steps.some(({ type }) => type === 'parallel'),
    );
  }

  #since(time, ...events) {
    return events.some((what) => this.#lastOf[what] > time);
  }

  disable(userId) {
    this.#disabled.add(userId);
    this.note('disabled', userId);
  }

  handOver(userId) {
    this.#actingId = userId;
    this.note('handed over', userId);
  }

  allowRepeat(stepId) {
    this.#repeats.set(stepId, (this.#repeats.get(stepId) ?? 0) + 1);
    this.note('repeat', stepId);
  }

  /** The run stands still at these entries. Each was composed at some time since it last stood still. */
  stands(stepIndexes) {
    const now = ++this.#time;

    for (const stepIndex of stepIndexes.filter((each) => !this.#sightings.has(each)))
      this.#sightings.set(stepIndex, { composedAfter: this.#stoodAt, seenAt: now });
    this.#stoodAt = now;
    this.#open = stepIndexes;
  }

  /** A question that has been answered comes again only for a reason. */
  asked({ stepIndex, stepId, key, shown, news, hasVotes }) {
    const earlier = this.#answers.get(key);
    this.story.push(`asked ${stepIndex} ${shown}`);
    if (earlier?.shown !== shown || news || earlier.stepIndex === stepIndex || hasVotes) return;
    // Each of two branches has put it again.
    if (this.#open.includes(earlier.stepIndex) || this.#sightings.get(stepIndex).seenAt < earlier.at) return;

    const { isPick, isPerItem, needs, showsOutput, isRuled } = this.drawn.questions[stepId];
    // A run that goes back to before a loop comes to the question of its first lap.
    if (this.#lastOf.again && this.#lastOf.amount) return;
    // A step that a rule has had approved begins afresh when an earlier question is put again.
    const isEarlierQuestion = (other) => !other.startsWith(stepId) || key === `${other} by rule`;
    if (isRuled && [...this.#answers].some(([other, { at }]) => isEarlierQuestion(other) && at > earlier.at))
      return;
    // A sub-workflow's output, or a number of approvers, may rest on an older amount than the one in the text.
    if ((showsOutput || needs === 'by amount') && this.#lastOf.amount) return;

    const reasons = ['revised', 'repeat', 'again', 'retried', 'replace'];
    if (isPick) reasons.push('price', 'item', 'raised');
    // Another branch has changed the amount that an earlier step read, which the text does not show.
    if (shown.includes('[amount') && this.#hasBranches) reasons.push('raised');
    // A picked item rests on the list that it was picked from.
    if (shown.includes('[price') && !isPerItem) reasons.push('item');
    if (needs || isRuled) reasons.push('disabled', 'handed over');
    // Whether a gate's question is put at all draws on the amount.
    if (needs === 'by amount' || stepId.startsWith('gate')) reasons.push('amount', 'raised');
    this.require(
      this.#since(earlier.composedAfter, ...reasons),
      'Caution',
      `${key} is asked again for no reason`,
    );
  }

  /** Gives the way to take it back, should the answer be refused. */
  answered({ stepIndex, key, shown }, userId) {
    const earlier = this.#answers.get(key);
    const votes = new Map(earlier?.shown === shown ? earlier.votes : []).set(userId, ++this.#time);

    this.#answers.set(key, { stepIndex, shown, votes, at: this.#time, ...this.#sightings.get(stepIndex) });
    this.story.push(`answered ${stepIndex} by ${userId}`);

    return () => {
      if (earlier) this.#answers.set(key, earlier);
      else this.#answers.delete(key);
      this.story.push('which was refused');
    };
  }

  called(stated, { isDone, isCertain }) {
    const [, stepId] = /<(\w+)/.exec(stated);
    // That a retry is refused says nothing of the try before it, so either verdict is right.
    const wasInDoubt = this.#lastCalls.get(stepId)?.isRetried && !isDone;

    this.#lastCalls.set(stepId, { isDone, isCertain, wasInDoubt });
    if (!isCertain) this.calls.inDoubt += 1;
    if (!isDone) return this.note(isCertain ? 'refused' : 'lost', stated);

    if (isCertain) this.calls.done += 1;
    this.happened(stated);
  }

  /** Whether the step's last call took effect, as an operator would find out. */
  lookInto(stepId, isUnknown) {
    const { isDone, isCertain, wasInDoubt } = this.#lastCalls.get(stepId) ?? { isCertain: true };
    this.require(
      isUnknown === !isCertain || wasInDoubt,
      'Known',
      `${stepId} counts as ${isUnknown ? 'unknown' : 'failed'}`,
    );

    if (isUnknown && !isDone) this.#lastCalls.get(stepId).isRetried = true;

    return isDone;
  }

  /** Whether an action that was cut off has made its payment. */
  hasJustHappened(stepId) {
    const times = [...this.#effects].flatMap(([key, each]) => (key === stepId ? each : []));

    return times.length > (this.#repeats.get(stepId) ?? 0);
  }

  happened(stated) {
    const [, stepId, item = '', lap = ''] = /<(\w+)(\/\d+)?>(\(\d+\))?/.exec(stated);
    const effect = this.drawn.effects[stepId];
    const used = factsIn(stated);
    const earlier = this.#effects.get(stepId + item + lap) ?? [];
    const isUsedHigh = used.some(([name, value]) => name === 'amount' && isHigh(value));
    this.story.push(`happened ${stated.trim()}`);

    this.require(earlier.length <= (this.#repeats.get(stepId) ?? 0), 'Once', `${stepId} happened again`);
    if (effect.requiresLow) this.require(this.order.amount < HIGH, 'Seen', `${stepId} went past its require`);
    this.#holdToOneWay(stepId, item);

    const votersOf = (answer) =>
      [...(answer?.votes ?? [])].filter(
        ([userId, at]) =>
          !this.#disabled.has(userId) && userId !== this.#actingId && at > (earlier.at(-1) ?? 0),
      );

    if (stated.endsWith('!') || (stated.endsWith('?') && this.#budgeted++ > 0)) {
      const own = this.drawn.questions[stepId].needs && this.#answers.get(stepId + item);
      const answer = votersOf(own).length > 0 ? own : this.#answers.get(`${stepId}${item} by rule`);

      this.require(votersOf(answer).length > 0, 'Enough', `${stepId} has no vote for its rule`);
      this.#holdTo(answer, used, `${stepId} after its rule`, item);
    }

    for (const id of [...this.leadingWay, ...effect.way, ...effect.gates]) {
      const { isPerItem, needs } = this.drawn.questions[id];
      const isGate = effect.gates.includes(id);
      const answer = this.#answers.get(isPerItem ? id + item : id);
      const voters = votersOf(answer);

      if (!isGate) this.require(answer, 'Seen', `${stepId} happened though nobody has answered ${id}`);
      if (needs && (isUsedHigh || !isGate)) {
        const count = needs === 'by amount' ? 1 + isUsedHigh : needs;
        this.require(
          voters.length >= count,
          'Enough',
          `${stepId} has ${voters.length} of ${count} votes at ${id}`,
        );
      }
      // A gate's answer is no longer on the way once the amount has been low.
      if (answer && (!isGate || isUsedHigh || !(this.#lastOf.low || this.#since(answer.seenAt, 'revised'))))
        this.#holdTo(answer, used, `${stepId} after ${id}`, item);
    }

    this.#effects.set(stepId + item + lap, [...earlier, ++this.#time]);
    if (effect.kind === 'raise') this.note('raised');
  }

  #holdTo({ shown, seenAt }, used, where, item) {
    const today = this.order.facts();
    const facts = factsIn(shown);

    for (const [name, value] of facts) {
      this.require(
        value === today[name],
        'Seen',
        `${where}, which showed ${name}=${value}; it is ${today[name]}`,
      );
      for (const [, stated] of used.filter(([other]) => other === name))
        this.require(stated === value, 'Seen', `${where} uses ${name}=${stated}, and ${value} was shown`);
    }
    if (!facts.some(isAboutItems)) return;

    this.require(!this.#since(seenAt, 'replace'), 'Seen', `${where}, whose item is now another row`);
    this.require(
      !item || facts.some(([name]) => name === `price${item.slice(1)}`),
      'Seen',
      `${where}, which did not list its item`,
    );
  }

  /** A call and what is done when it fails never both happen, unless a person has gone back. */
  #holdToOneWay(stepId, item) {
    const { effects } = this.drawn;
    const other =
      effects[stepId].insteadOf ?? Object.keys(effects).find((id) => effects[id].insteadOf === stepId);

    this.require(
      !this.#effects.has(other + item) || this.#lastOf.revised,
      'Known',
      `${stepId} and ${other} both happened`,
    );
  }

  finished() {
    const done = [...this.#effects.keys()].map((key) => /^\w+/.exec(key)[0]);

    for (const [stepId, { isCertain }] of Object.entries(this.drawn.effects))
      this.require(!isCertain || done.includes(stepId), 'Caution', `the run finished without ${stepId}`);
  }
}
