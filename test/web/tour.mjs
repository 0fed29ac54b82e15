const press = (name) => (page) => page.getByRole('button', { name, exact: true }).click();

const pick = (menu, item) => async (page) => {
  await press(menu)(page);
  await page.getByRole('menuitem', { name: item }).click();
};

const flip = (name) => (page) => page.getByRole('region', { name, exact: true }).locator('label').click();

const tryOn = (recordId) => async (page) => {
  await page.getByRole('tab', { name: 'Try it' }).click();
  await page.getByLabel('Record', { exact: true }).selectOption(recordId);
};

const chooseStep = (position) => async (page) => {
  await page.getByRole('tab', { name: 'Step' }).click();
  for (let count = 0; count < position; count++) await page.keyboard.press('j');
};

/** Moves within the loaded app, which is quicker than loading it again. The empty page between leaves nothing behind. */
async function visit(page, address) {
  const go = (to) => page.evaluate((target) => history.pushState({}, '', target), to);

  await go('/nowhere');
  await page.getByText('There is no page at this address').waitFor();
  await go(address);
}

/** Every screen and dialog, as an admin of the sample company reaches it. `shows` is a text that it has once loaded. */
export async function screensOf({ url, ids, invitationLink }) {
  const screens = [
    { name: 'inbox', path: `/inbox?run=${ids.review}`, shows: 'So far' },
    { name: 'inbox-list', path: '/inbox', shows: 'Priya Raman' },
    { name: 'inbox-write', path: `/inbox?run=${ids.refund}`, shows: 'Before' },
    { name: 'decline', act: press('Decline'), shows: 'The run goes on to' },
    { name: 'inbox-failed', path: `/inbox?run=${ids.failed}`, shows: 'This step failed' },
    { name: 'inbox-approval', path: `/inbox?approval=${ids.approval}`, shows: 'Placed on' },
    { name: 'inbox-empty', path: '/inbox?show=mine', shows: 'Nothing is waiting' },
    { name: 'runs', path: '/runs', shows: 'Tom Whitaker' },
    { name: 'run', path: `/runs/${ids.finished}`, shows: 'Reject' },
    { name: 'run-waiting', path: `/runs/${ids.refund}`, shows: 'Refund declined' },
    {
      name: 'abort',
      act: (page) => page.getByRole('button', { name: /^Abort/ }).click(),
      shows: 'Abort this run?',
    },
    { name: 'run-unknown', path: '/runs/999', shows: 'Not found' },
    { name: 'records', path: '/records/customers', shows: 'Sofia Navarro' },
    { name: 'record', path: '/records/customers/7', shows: 'Placed on' },
    { name: 'start', act: pick('Start workflow', 'KYC review'), shows: 'without needing anybody' },
    {
      name: 'action',
      path: '/records/customers/1',
      act: pick('Actions', 'Attach document'),
      shows: 'Choose a file',
    },
    { name: 'workflows', path: '/workflows', shows: 'Refund order' },
    { name: 'workflow', path: `/workflows/${ids.tiers}`, shows: 'Generate new URL' },
    { name: 'new-url', act: press('Generate new URL'), shows: 'Replace the URL' },
    {
      name: 'schedule',
      path: `/workflows/${ids.tiers}`,
      act: flip('Schedule'),
      shows: 'Set up the schedule',
    },
    { name: 'watch', path: `/workflows/${ids.tiers}`, act: flip('Watch'), shows: 'Set up the watch' },
    { name: 'editor-list', path: '/workflows/editor', shows: 'Customer onboarding' },
    { name: 'editor-new', act: press('New workflow'), shows: 'Cancel' },
    { name: 'editor-file', path: `/workflows/editor/${ids.kyc}`, shows: 'Exactly once' },
    { name: 'editor', path: `/workflows/editor/${ids.draft}`, act: tryOn('7'), shows: 'What would happen' },
    { name: 'editor-step', act: chooseStep(2), shows: 'Branches' },
    {
      name: 'editor-yaml',
      act: (page) => page.getByText('YAML', { exact: true }).click(),
      shows: 'Branches',
    },
    { name: 'editor-menu', act: press('More'), shows: 'Export BPMN' },
    {
      name: 'editor-duplicate',
      act: (page) => page.getByRole('menuitem', { name: 'Duplicate' }).click(),
      shows: 'Cancel',
    },
    {
      name: 'editor-versions',
      path: `/workflows/editor/${ids.kyc}`,
      act: (page) => page.getByRole('tab', { name: 'Versions' }).click(),
      shows: 'In use',
    },
    {
      name: 'editor-publish',
      path: `/workflows/editor/${ids.draft}`,
      act: press('Publish'),
      shows: 'People can then start it',
    },
    {
      name: 'activity',
      path: '/activity?type=write&collectionName=customers&recordId=13',
      shows: 'Before and after',
    },
    { name: 'users', path: '/admin', shows: 'noor@example.com' },
    { name: 'invite', act: press('Invite a user'), shows: 'Create invitation' },
    { name: 'user', path: '/admin/users/2', shows: 'Reports' },
    {
      name: 'edit-user',
      act: (page) => page.getByRole('button', { name: /^Edit/ }).click(),
      shows: 'Cancel',
    },
    { name: 'roles', path: '/admin/roles', shows: 'Support role' },
    { name: 'runtimes', path: '/admin/runtimes', shows: 'Last seen' },
    { name: 'account', path: '/account', shows: 'Reports' },
    { name: 'new-token', act: press('New token'), shows: 'Create token' },
    {
      name: 'revoke',
      path: '/account',
      act: (page) =>
        page
          .getByRole('button', { name: /^Revoke/ })
          .first()
          .click(),
      shows: 'Cancel',
    },
    { name: 'connect', path: '/connect', shows: 'Claude Code' },
    { name: 'shortcuts', act: (page) => page.keyboard.press('?'), shows: 'Write a comment' },
    { name: 'connector', path: '/connectors/billing', shows: 'Continue to Billing' },
    {
      name: 'connector-refused',
      path: '/connectors/billing/callback?error=access_denied',
      shows: 'Try again',
    },
    { name: 'sign-in', path: '/sign-in', shows: 'Forgot your password?' },
    { name: 'invitation', path: (await invitationLink()).slice(url.length), shows: 'New password' },
  ];

  return screens.map(({ name, path, act, shows }) => ({
    name,
    /** A screen with no path goes on from the one before it. */
    async open(page) {
      if (path) await visit(page, path);
      await act?.(page);
      await page.getByText(shows).filter({ visible: true }).first().waitFor();
      await page.waitForFunction(
        () => !document.querySelector('[aria-busy="true"]') && document.getAnimations().length === 0,
      );
    },
  }));
}
