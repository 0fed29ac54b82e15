// Generated sample data: every person and order is made up, and the same on every run.
import { addAccounts } from './seed-accounts.mjs';

const TABLES = `
  CREATE TABLE customers (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    email TEXT NOT NULL UNIQUE,
    iban TEXT,
    country TEXT NOT NULL,
    risk_score INTEGER NOT NULL,
    risk_tier TEXT CHECK (risk_tier IN ('low', 'medium', 'high')),
    kyc_status TEXT NOT NULL CHECK (kyc_status IN ('pending', 'verified', 'rejected')),
    password_hash TEXT NOT NULL,
    signed_up_on DATE NOT NULL
  );
  CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    customer_id INTEGER NOT NULL REFERENCES customers (id),
    kind TEXT NOT NULL,
    file_name TEXT NOT NULL,
    uploaded_on DATE NOT NULL
  );
  CREATE TABLE orders (
    id INTEGER PRIMARY KEY,
    customer_id INTEGER NOT NULL REFERENCES customers (id),
    reference TEXT NOT NULL UNIQUE,
    total DECIMAL(12, 2) NOT NULL,
    currency TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('pending', 'paid', 'refunded')),
    refund_reason TEXT,
    placed_on DATE NOT NULL
  );
  CREATE TABLE refunds (
    id INTEGER PRIMARY KEY,
    order_id INTEGER NOT NULL REFERENCES orders (id),
    amount DECIMAL(12, 2) NOT NULL,
    reason TEXT NOT NULL,
    paid_on DATE NOT NULL
  );
`;

const PEOPLE = [
  ['Ana Ferreira', 'PT', 82, 'pending'],
  ['Tom Whitaker', 'GB', 18, 'pending'],
  ['Chloé Marchand', 'FR', 47, 'verified'],
  ['Jonas Becker', 'DE', 12, 'verified'],
  ['Priya Raman', 'GB', 76, 'pending'],
  ['Mateo Ortega', 'ES', 33, 'verified'],
  ['Giulia Conti', 'IT', 58, 'pending'],
  ['Sanne Visser', 'NL', 9, 'verified'],
  ['Kwame Mensah', 'IE', 41, 'verified'],
  ['Hana Sato', 'DE', 27, 'pending'],
  ['Viktor Lindqvist', 'FI', 91, 'rejected'],
  ['Leila Haddad', 'FR', 22, 'verified'],
  ['Declan Murphy', 'IE', 73, 'pending'],
  ['Inês Carvalho', 'PT', 36, 'verified'],
  ['Oliver Grant', 'GB', 64, 'verified'],
  ['Marta Kowalska', 'AT', 15, 'verified'],
  ['Yusuf Demir', 'NL', 52, 'pending'],
  ['Elena Rossi', 'IT', 29, 'verified'],
  ['Noah Peeters', 'BE', 88, 'pending'],
  ['Sofia Navarro', 'ES', 7, 'verified'],
];

const REFUND_REASONS = ['Charged twice', 'Item never arrived', 'Cancelled within 14 days'];
const ORDER_COUNT = 60;

function day(offset) {
  return new Date(Date.UTC(2026, 0, 5 + offset)).toISOString().slice(0, 10);
}

function handleOf(name) {
  return name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().replace(' ', '.');
}

function addCustomers(db) {
  const addCustomer = db.prepare('INSERT INTO customers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
  const addDocument = db.prepare('INSERT INTO documents VALUES (NULL, ?, ?, ?, ?)');

  for (const [index, [name, country, riskScore, kycStatus]] of PEOPLE.entries()) {
    const id = index + 1;
    const handle = handleOf(name);
    const email = `${handle}@example.com`;
    const iban = `${country}00SAMPLE00000000${3000 + id}`;
    const signedUpOn = day(index * 3);

    // Everyone starts in the low tier, so "Refresh risk tier" has something to change.
    addCustomer.run(
      id,
      name,
      email,
      iban,
      country,
      riskScore,
      'low',
      kycStatus,
      `sample-hash-${id}`,
      signedUpOn,
    );

    for (const kind of [index % 3 === 0 ? 'passport' : 'identity-card', 'proof-of-address']) {
      addDocument.run(id, kind, `${handle}.${kind}.pdf`, signedUpOn);
    }
  }
}

function statusOf(orderId) {
  if (orderId % 8 === 0) return 'refunded';

  return orderId % 11 === 0 ? 'pending' : 'paid';
}

function addOrders(db) {
  const addOrder = db.prepare('INSERT INTO orders VALUES (?, ?, ?, ?, ?, ?, ?, ?)');
  const addRefund = db.prepare('INSERT INTO refunds VALUES (NULL, ?, ?, ?, ?)');

  for (let id = 1; id <= ORDER_COUNT; id += 1) {
    const customerIndex = ((id - 1) * 7) % PEOPLE.length;
    const currency = PEOPLE[customerIndex][1] === 'GB' ? 'GBP' : 'EUR';
    const total = `${19 + ((id * id * 131) % 1400)}.${id % 2 === 0 ? '49' : '95'}`;
    const status = statusOf(id);
    const reason = status === 'refunded' ? REFUND_REASONS[id % REFUND_REASONS.length] : null;

    addOrder.run(
      id,
      customerIndex + 1,
      `ORD-${1000 + id}`,
      total,
      currency,
      status,
      reason,
      day(60 + id * 2),
    );
    if (reason) addRefund.run(id, total, reason, day(65 + id * 2));
  }
}

/** Takes an open better-sqlite3 handle on an empty database. */
export default function seed(db) {
  db.transaction(() => {
    db.exec(TABLES);
    addCustomers(db);
    addOrders(db);
    addAccounts(db);
  })();
}
