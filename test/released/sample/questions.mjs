/** Every item of a list, from all its pages. */
async function readList(person, path) {
  const items = [];

  for (let cursor = ''; cursor !== null; ) {
    const page = await person.get(`${path}?limit=200${cursor && `&cursor=${cursor}`}`);
    items.push(...page.items);
    cursor = page.nextCursor;
  }

  return items;
}

/** Asks one of the recorded questions, which are written as `PERSON PATH`. */
export function ask(people, question) {
  const [name, path] = question.split(' ');

  return path === '/api/activity' ? readList(people[name], path) : people[name].get(path);
}
