import { formatProblem } from '../../config/problems.ts';
import type { Project } from '../../config/project.ts';
import type { Role } from '../../config/settings.ts';
import type { Core } from '../../core.ts';
import type { Path } from '../../definition/cel/template.ts';
import { suggestionFor } from '../../definition/suggest.ts';
import type { Person, TestCase } from '../../definition/test-case.ts';
import type { Problem } from '../../definition/yaml.ts';
import type { Plan } from '../../machine/run.ts';
import { plansOfFiles } from '../../publishing/file-plans.ts';
import { isForTeamOf } from '../../publishing/published.ts';
import { withDescendants } from '../../store/plans.ts';
import type { User } from '../../store/users.ts';
import type { Failure } from './failure.ts';
import { type CaseResult, runCase } from './run-case.ts';
import { AS_OWNER } from './stagehand.ts';

/** The role of a case that names none. */
const UNRESTRICTED = '(any role)';
const EVERYTHING: Role = {
  collections: { '*': { can: ['read', 'create', 'update', 'delete'] } },
  actions: { '*': { can: ['trigger', 'approve'] } },
};

function unknownName(what: string, name: string | undefined, names: string[], path: Path): Failure[] {
  return name === undefined || names.includes(name)
    ? []
    : [{ path, message: `There is no ${what} "${name}". ${suggestionFor(name, names)}` }];
}

/** Runs cases on a project's workflow files as they are, each sub-workflow included. */
export class ProjectCases {
  readonly #core: Core;
  readonly #plans: Map<string, Plan>;

  constructor(
    core: Core,
    private readonly project: Project,
    /** What `check` finds. */
    private readonly problems: Problem[],
  ) {
    const { settings } = core;
    this.#core = {
      ...core,
      settings: { ...settings, roles: { ...settings.roles, [UNRESTRICTED]: EVERYTHING } },
    };
    this.#plans = plansOfFiles(project);
  }

  async run(testCase: TestCase): Promise<CaseResult> {
    const plan = this.#plans.get(testCase.workflow);
    if (!plan) return { failures: this.#whyNoWorkflow(testCase.workflow) };

    const { teams } = this.project.settings;
    const team = plan.workflow.teams?.[0] ?? Object.keys(teams)[0] ?? '';
    const user: User = {
      id: 0,
      email: 'starter@example.com',
      level: 'user',
      role: UNRESTRICTED,
      team,
      tags: {},
      disabledAt: null,
      ...testCase.as,
    };
    const failures = [...this.#problemsOf(plan), ...this.#wrongNames(plan, testCase)];
    if (failures.length === 0 && !isForTeamOf(plan, user))
      failures.push({
        path: ['as', 'team'],
        message: `The workflow is not offered to the team "${user.team}".`,
      });

    return failures.length > 0 ? { failures } : runCase(this.#core, plan, user, testCase, AS_OWNER);
  }

  #whyNoWorkflow(name: string): Failure[] {
    const unreadable = this.project.workflowFiles.flatMap(({ workflow, problems }) =>
      workflow ? [] : problems,
    );

    return [
      ...unknownName('workflow', name, [...this.#plans.keys()], ['workflow']),
      ...unreadable.map((problem) => ({
        path: ['workflow'],
        message: `A file cannot be read. ${formatProblem(problem)}`,
      })),
    ];
  }

  #problemsOf(plan: Plan): Failure[] {
    const used = withDescendants(plan).map(({ workflow }) => workflow);
    const files = this.project.workflowFiles.filter(({ workflow }) => workflow && used.includes(workflow));

    return this.problems
      .filter(({ file, severity }) => severity !== 'warning' && files.some((each) => each.file === file))
      .map((problem) => ({
        path: ['workflow'],
        message: `The workflow has a problem. ${formatProblem(problem)}`,
      }));
  }

  #wrongNames(plan: Plan, { as, script = [] }: TestCase): Failure[] {
    const { roles, teams } = this.project.settings;
    const steps = withDescendants(plan).flatMap(({ workflow }) => workflow.steps.map(({ id }) => id));
    const ofPerson = (person: Person | undefined, path: Path): Failure[] => [
      ...unknownName('role', person?.role, Object.keys(roles), [...path, 'as', 'role']),
      ...unknownName('team', person?.team, Object.keys(teams), [...path, 'as', 'team']),
    ];

    return [
      ...ofPerson(as, []),
      ...script.flatMap((line, index) => [
        ...unknownName('step', line.step, steps, ['script', index]),
        ...ofPerson(line.as, ['script', index]),
      ]),
    ];
  }
}
