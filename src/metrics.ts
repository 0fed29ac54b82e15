import { Counter, Histogram, Registry } from 'prom-client';

const buckets = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60];

export class Metrics {
  readonly registry = new Registry();

  readonly runsStarted = new Counter({
    name: 'countersign_runs_started_total',
    help: 'Runs started by this process',
    labelNames: ['trigger'],
    registers: [this.registry],
  });

  readonly runsEnded = new Counter({
    name: 'countersign_runs_ended_total',
    help: 'Runs that this process saw to their end',
    labelNames: ['state'],
    registers: [this.registry],
  });

  readonly stepSeconds = new Histogram({
    name: 'countersign_step_seconds',
    help: 'Time that a runtime spent on one step',
    labelNames: ['kind'],
    buckets,
    registers: [this.registry],
  });

  readonly operationSeconds = new Histogram({
    name: 'countersign_operation_seconds',
    help: 'Time to answer a tool call or a route, waiting included',
    labelNames: ['operation'],
    buckets,
    registers: [this.registry],
  });

  readonly auditFailures = new Counter({
    name: 'countersign_audit_failures_total',
    help: 'Activity entries that could not be stored',
    registers: [this.registry],
  });
}
