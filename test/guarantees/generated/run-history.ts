import { fireDeadlines } from '../../../src/runs/deadlines.ts';
import { intervene } from '../../../src/runs/intervene.ts';
import { planMove } from '../../../src/runs/move.ts';
import { waitWhileRunning } from '../../../src/runs/wait.ts';
import { findRun } from '../../../src/store/runs.ts';
import { History } from './history.ts';
import { leadingWayOf, publishNextVersion } from './versions.ts';

const MAX_MOVES = 400;
const OUTSIDE_MOVES = [
  'edit',
  'edit',
  'edit',
  'edit',
  'edit',
  'revise',
  'revise',
  'disable',
  'repeatEvent',
  'move',
];

/** Plays one run to its end through the HTTP API, as its people would, while other things happen. */
export class RunHistory extends History {
  #disabled;
  #lastEvent;
  #serial = 0;
  #laps = 0;

  async play(workflowId) {
    const { judge, server } = this;
    const started = await server.admin.post(`/api/workflows/${workflowId}/runs`, { recordId: this.order.id });
    judge.require(started.status === 202, 'Caution', started.text);
    this.runId = Number(started.body.runId);
    this.path = `/api/runs/${this.runId}`;

    for (let moves = 0; await this.#look(); moves += 1) {
      judge.require(moves < MAX_MOVES, 'Caution', 'the run never finishes');

      const move = this.mishap(OUTSIDE_MOVES, 2);
      await (move ? this[move]() : this.#goOn(this.#someWaitingStep()));
    }

    judge.finished();
    await this.holdLogToAccount(`runId=${this.runId}`);
    if (this.#disabled) await server.admin.patch(`/api/users/${this.#disabled.user.id}`, { disabled: false });
  }

  /** Waits until the run stands still, and says whether it has further to go. */
  async #look() {
    const { admin, core } = this.server;
    await waitWhileRunning(core, { run: { id: this.runId, state: 'queued' } }, { seconds: 25 });
    this.run = (await admin.get(`${this.path}/detail`)).body;
    if (this.failure) throw this.failure;
    // Another history may have moved the clock past this one's timer.
    if (['pending', 'loading'].includes(this.run.runState)) return this.#look();

    this.judge.leadingWay = leadingWayOf(this.run.bpmnVersion);
    await this.noticeWrites();
    const { question, questions = question ? [question] : [] } = this.run.summary;
    this.judge.stands(questions.map(({ stepIndex }) => stepIndex));
    this.judge.require(this.run.runState !== 'aborted', 'Caution', 'the run was aborted');

    return this.run.runState !== 'finished';
  }

  /** A move may have lost to a timer, so the judge goes by the version that the run has. */
  async called(stated, outcome) {
    const run = this.runId && (await findRun(this.server.core.store, this.runId));
    if (run) this.judge.leadingWay = leadingWayOf(run.version);

    return super.called(stated, outcome);
  }

  /** An unknown outcome holds up the other branches. */
  #someWaitingStep() {
    const waiting = this.run.steps.filter(
      ({ isCurrent, stepName }) => isCurrent && !stepName.startsWith('fork'),
    );

    return (
      waiting.find(({ context }) => context.awaitingInputReason === 'outcome-unknown') ??
      this.random.oneOf(waiting)
    );
  }

  async #goOn({ stepIndex, stepName, context }) {
    if (context.waitingFor === 'event') return this.#sendEvent(stepName, ++this.#serial);
    if (context.waitingFor) return this.#passTime();
    if (context.error) return this.#mend(stepIndex, stepName, context);

    const { task } =
      this.run.task?.stepIndex === stepIndex
        ? this.run
        : (await this.server.admin.get(`${this.path}/detail?stepIndex=${stepIndex}`)).body;
    this.judge.require(task?.stepIndex === stepIndex, 'Caution', `${stepName} waits for nothing`);

    return this.#answer(task, stepName, context);
  }

  #passTime() {
    this.server.advanceClock(60_000);

    return fireDeadlines(this.server.core);
  }

  #sendEvent(name, serial) {
    this.#lastEvent = [name, serial];
    this.judge.note('event', `${name} ${serial}`);

    return this.server.admin.post(`/api/webhooks/event/${name}`, {
      key: String(this.order.id),
      data: { serial },
    });
  }

  async #mend(stepIndex, stepId, { error, awaitingInputReason, retries = 0 }) {
    const { judge } = this;
    judge.note('stopped', `${stepIndex} ${stepId}: ${error}`);
    const isUnknown = awaitingInputReason === 'outcome-unknown';
    const isDone = stepId.startsWith('action')
      ? judge.hasJustHappened(stepId)
      : judge.lookInto(stepId, isUnknown);

    judge.note(isDone ? 'marked done' : 'retried');
    await this.click(this.server.admin, `${this.path}/${isDone ? 'mark-done' : 'retry'}`, {
      stepIndex,
      retries,
    });
  }

  async #answer(task, stepId, { awaitingInputReason }) {
    const { judge, random, approvers, server } = this;
    const { stepIndex, kind, options, approval } = task;
    const send = (person, reply) => this.click(person, `${this.path}/answer`, { stepIndex, ...reply });

    if (awaitingInputReason === 'already-done') {
      const answer = stepId.startsWith('discard') ? 'Skip' : random.oneOf(options);
      if (answer === 'Repeat') judge.allowRepeat(stepId);

      return send(server.admin, { answer });
    }
    if (kind === 'escalation') {
      judge.handOver(approvers[0].user.id);

      return send(approvers[0], { confirm: true });
    }
    if (!this.drawn.questions[stepId]) return send(server.admin, { confirm: !stepId.startsWith('veto') });

    const spelled = JSON.stringify([
      task.prompt,
      task.call,
      task.change?.after,
      task.changes?.map(({ after }) => after),
    ]);
    const lines = task.changes?.filter(({ collection }) => collection === 'draft_lines').length;
    // A step that is done has no proposal to show, and says instead what has changed.
    const news = task.prompt.includes('not done again') && task.changed?.length > 0;
    const facts = [...new Set(spelled.match(/\[\w+=[^\]]*\]/g))].join('');
    const question = {
      stepIndex,
      stepId,
      key: /<(.*?)>/.exec(task.prompt)[1] + (task.rule ? ' by rule' : ''),
      shown: `${task.prompt.split('>')[0]}>${facts}${lines || ''}`,
      news,
      // While the votes so far stand, it only waits for the rest.
      hasVotes: approval?.votes.length > 0,
    };
    judge.asked(question);

    const voted = approval?.votes.map(({ userId }) => userId);
    const person = approval
      ? random.oneOf(approvers.filter((each) => each !== this.#disabled && !voted.includes(each.user.id)))
      : server.admin;
    const isAgain = options?.includes('Again') && this.#laps < 2 && random.below(2) === 0;
    const answer = options && (isAgain ? 'Again' : kind === 'record' ? random.oneOf(options) : 'Go');
    if (isAgain) this.#laps += 1;

    // The judge hears of it first, since the run may go on before the reply arrives.
    const takeBack = judge.answered(question, person.user.id);
    if (isAgain) judge.note('again');
    this.noteLinesIn(task.changes);

    const { status, text } = await send(person, options ? { answer } : { confirm: true });
    judge.require(status === 200 || (approval && person === approvers[0]), 'Caution', text);
    if (status !== 200) takeBack();
  }

  async revise() {
    const step = this.random.oneOf(
      this.run.steps.filter(({ mayRevise, stepName }) => mayRevise && stepName.startsWith('note')),
    );
    if (!step) return;

    this.judge.note('revised', step.stepName);
    await this.server.admin.post(`${this.path}/revise`, { stepIndex: step.stepIndex });
  }

  /** To a version with one approval more, or one fewer. */
  async move() {
    const { server, run, judge } = this;
    if (
      run.steps.some(
        ({ isCurrent, context }) => isCurrent && context.awaitingInputReason === 'outcome-unknown',
      )
    )
      return;

    await publishNextVersion(server, run.workflowId);
    judge.note('moved');
    if (run.summary.status === 'failed') judge.note('retried');

    const actor = { user: server.admin.user, channel: 'web', client: null, tokenId: null, scopes: [] };
    await intervene(server.core, actor, { runId: run.id }, (open) =>
      planMove(server.core, actor, open),
    ).catch((error) => judge.require(error.code === 'conflict', 'Caution', error.stack));
  }

  /** Never the first approver, as whom a run acts once it has been handed over. */
  async disable() {
    if (this.#disabled) return;

    this.#disabled = this.random.oneOf(this.approvers.slice(1));
    await this.server.admin.patch(`/api/users/${this.#disabled.user.id}`, { disabled: true });
    this.judge.disable(this.#disabled.user.id);
  }

  repeatEvent() {
    return this.#lastEvent && this.#sendEvent(...this.#lastEvent);
  }
}
