import { describe, expect } from 'vitest';
import { onEachEngine } from '../data/databases.ts';
import { hasChinook } from '../support/chinook.ts';
import { testDocumentJobs } from './documents.ts';
import { testSixJobs } from './jobs.ts';
import { testPatientJobs } from './patience.ts';

async function answerOverHttp(_server, person, { id }, confirm) {
  const { stepIndex } = (await person.get(`/api/runs/${id}/detail`)).body.task;

  expect(await person.post(`/api/runs/${id}/answer`, { stepIndex, confirm })).toMatchObject({ status: 200 });
}

describe.skipIf(!hasChinook)('jobs on Chinook, read from ../shared/data where it is present', () => {
  onEachEngine((engine) => {
    testSixJobs(engine, answerOverHttp);
    testPatientJobs(engine, answerOverHttp);
    testDocumentJobs(engine, answerOverHttp);
  });
});
