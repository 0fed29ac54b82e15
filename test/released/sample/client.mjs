/** Calls the server at `url()`. `get` and `post` give the answer's body, and throw if it is a refusal. */
export function clientOf(url, credentials = {}) {
  async function send(method, path, body) {
    const response = await fetch(url() + path, {
      method,
      headers: { ...credentials, ...(body && { 'content-type': 'application/json' }) },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();

    return { status: response.status, headers: response.headers, body: text ? JSON.parse(text) : undefined };
  }

  async function call(method, path, input) {
    const { status, body } = await send(method, path, input);
    if (status >= 400) throw new Error(`${method} ${path} answered ${status}: ${JSON.stringify(body)}`);

    return body;
  }

  return {
    send,
    call,
    get: (path) => call('GET', path),
    post: (path, input = {}) => call('POST', path, input),
  };
}

/** A client for each token, by its holder's name. */
export function clientsOf(url, tokens) {
  return Object.fromEntries(
    Object.entries(tokens).map(([name, token]) => [
      name,
      clientOf(url, { authorization: `Bearer ${token}` }),
    ]),
  );
}

/** Answers the question that the run has, or comes to. */
export async function answerRun(person, id, reply = { confirm: true }) {
  const { summary } = await person.get(`/api/runs/${id}?waitSeconds=20`);

  return person.post(`/api/runs/${id}/answer`, { stepIndex: summary.question.stepIndex, ...reply });
}

export function startPathOf(workflowId) {
  return `/api/workflow-orchestrator/mcp-workflows/${workflowId}/start`;
}
