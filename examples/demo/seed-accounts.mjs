// Generated sample data for the cookbook's workflows: invoices, account managers and merchants.

const TABLES = `
  CREATE TABLE employees (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('active', 'left'))
  );
  ALTER TABLE customers ADD COLUMN balance DECIMAL(12, 2) NOT NULL DEFAULT 0;
  ALTER TABLE customers ADD COLUMN account_manager_id INTEGER REFERENCES employees (id);
  CREATE TABLE invoices (
    id INTEGER PRIMARY KEY,
    customer_id INTEGER NOT NULL REFERENCES customers (id),
    reference TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL CHECK (status IN ('open', 'void'))
  );
  CREATE TABLE invoice_lines (
    id INTEGER PRIMARY KEY,
    invoice_id INTEGER NOT NULL REFERENCES invoices (id),
    description TEXT NOT NULL,
    amount DECIMAL(12, 2) NOT NULL
  );
  CREATE TABLE credit_notes (
    id INTEGER PRIMARY KEY,
    invoice_id INTEGER NOT NULL UNIQUE REFERENCES invoices (id),
    amount DECIMAL(12, 2) NOT NULL,
    reason TEXT NOT NULL
  );
  CREATE TABLE merchants (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    contract BLOB
  );
  CREATE TABLE plans (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    price DECIMAL(12, 2) NOT NULL
  );
  CREATE TABLE stores (
    id INTEGER PRIMARY KEY,
    merchant_id INTEGER NOT NULL REFERENCES merchants (id),
    name TEXT NOT NULL,
    city TEXT NOT NULL
  );
`;

const EMPLOYEES = ['Ruth Okafor', 'Luca Bianchi', 'Maren Holm', 'Samir Aziz'];
const INVOICED_CUSTOMERS = 6;

function addEmployees(db) {
  const addEmployee = db.prepare("INSERT INTO employees VALUES (NULL, ?, 'active')");

  for (const name of EMPLOYEES) addEmployee.run(name);
  db.exec(`UPDATE customers SET account_manager_id = (id - 1) % ${EMPLOYEES.length} + 1`);
}

function addInvoices(db) {
  const addInvoice = db.prepare("INSERT INTO invoices VALUES (?, ?, ?, 'open')");
  const addLine = db.prepare('INSERT INTO invoice_lines VALUES (NULL, ?, ?, ?)');
  const setBalance = db.prepare('UPDATE customers SET balance = ? WHERE id = ?');

  for (let id = 1; id <= INVOICED_CUSTOMERS; id += 1) {
    const lines = { 'Monthly plan': 49, 'Card fees': 12.5 * id };

    addInvoice.run(id, id, `INV-${2000 + id}`);
    for (const [description, amount] of Object.entries(lines)) addLine.run(id, description, amount);
    setBalance.run(
      Object.values(lines).reduce((sum, amount) => sum + amount),
      id,
    );
  }
}

export function addAccounts(db) {
  db.exec(TABLES);
  addEmployees(db);
  addInvoices(db);
  db.exec(`
    INSERT INTO merchants VALUES (1, 'Sample Books', NULL);
    INSERT INTO plans VALUES (1, 'Starter', 19), (2, 'Monthly', 49), (3, 'Chain', 1200);
    INSERT INTO stores VALUES (1, 1, 'Old Town', 'Porto');
  `);
}
