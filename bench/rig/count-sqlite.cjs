// Loaded into a server with --require. It counts at the driver, and prints its totals on SIGUSR2.
const Database = require('node:module').createRequire(process.argv[1])('better-sqlite3');

const counts = { statements: 0, commits: 0 };
const prototype = Object.getPrototypeOf(new Database(':memory:').prepare('select 1'));

function count(text, isLoneWrite) {
  if (/^\s*commit\b/i.test(text) || isLoneWrite) counts.commits += 1;
  counts.statements += 1;
}

for (const name of ['run', 'get', 'all', 'iterate']) {
  const original = prototype[name];

  prototype[name] = function (...parameters) {
    count(this.source, !this.readonly && !this.database.inTransaction && !/^\s*begin\b/i.test(this.source));

    return original.apply(this, parameters);
  };
}

const { exec } = Database.prototype;
Database.prototype.exec = function (script) {
  for (const text of script.split(';')) if (text.trim()) count(text, false);

  return exec.call(this, script);
};

process.on('SIGUSR2', () => console.log(JSON.stringify(counts)));
