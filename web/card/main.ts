import { App, applyDocumentTheme, applyHostStyleVariables } from '@modelcontextprotocol/ext-apps';
import style from './card.css?inline';
import { type Reader, readerOf } from './standing.ts';
import { element, viewOf } from './view.ts';

/** Each look is an entry in the activity log, so they grow rarer while nothing changes. */
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 300_000;

const app = new App({ name: 'Countersign', version: '1' });
const main = document.querySelector('main');
const notice = element('p');
let timer: number | undefined;
let shown = '';

function takeHostStyle(): void {
  const { theme, styles } = app.getHostContext() ?? {};
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
}

async function follow(read: Reader, pause = FIRST_PAUSE_MS): Promise<void> {
  const standing = await read().catch(() => undefined);
  const hasChanged = standing !== undefined && JSON.stringify(standing) !== shown;

  notice.textContent = standing ? '' : 'Countersign did not answer, so this may be out of date.';
  if (hasChanged) {
    shown = JSON.stringify(standing);
    main?.replaceChildren(...viewOf(standing, (url) => void app.openLink({ url })), notice);
  }

  const next = hasChanged ? FIRST_PAUSE_MS : Math.min(pause * 1.5, LONGEST_PAUSE_MS);
  const lookAgain = (): void => void (document.hidden || standing?.isOver || follow(read, next));
  clearTimeout(timer);
  timer = window.setTimeout(lookAgain, next);
  // Whoever comes back from deciding finds it up to date.
  document.onvisibilitychange = lookAgain;
}

app.addEventListener('hostcontextchanged', takeHostStyle);
app.addEventListener('toolresult', ({ isError, structuredContent }) => {
  const read = isError ? undefined : readerOf(app, structuredContent);

  if (read) void follow(read);
  else notice.textContent = 'There is nothing to show.';
});

document.head.append(element('style', style));
main?.append(notice);
await app.connect();
takeHostStyle();
