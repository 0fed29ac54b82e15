# yaml-language-server: $schema=../../schemas/settings.schema.json
# A small payments company. seed.mjs fills shop.db with generated sample data.

database: sqlite:shop.db
receipts: true

collections:
  customers:
    hiddenFields: [password_hash]
    maskedFields:
      iban: { keep: 4 } # ••••3001, for everybody but the people of compliance
    segments:
      unverified: { field: kyc_status, operator: Equal, value: pending }
      high-risk: { field: risk_score, operator: GreaterThan, value: 70 }
  orders:
    segments:
      paid: { field: status, operator: Equal, value: paid }
  invoices:
    segments:
      open: { field: status, operator: Equal, value: open }

roles:
  admin:
    collections:
      "*": { can: [read, create, create-in-workflow, update, update-in-workflow, delete, delete-in-workflow] }
    actions:
      "*": { can: [trigger, trigger-in-workflow, approve, self-approve] }
  support:
    collections:
      "*": { can: [read] }
      customers: { can: [read, update-in-workflow] }
      orders: { can: [read, update-in-workflow] }
      refunds: { can: [read, create-in-workflow] }
      invoices: { can: [read, update-in-workflow] }
      invoice_lines: { can: [read, delete-in-workflow] }
      credit_notes: { can: [read, create-in-workflow] }
      merchants: { can: [read, create-in-workflow] }
      plans: { can: [read, update-in-workflow] }
      stores: { can: [read, create-in-workflow] }
      employees: { can: [read, update-in-workflow] }
    actions:
      refund:
        can: [trigger]
        requireApproval: { field: total, operator: GreaterThan, value: 500 }
  manager:
    collections:
      "*": { can: [read] }
  compliance:
    collections:
      "*": { can: [read] }
      customers: { can: [read, update, update-in-workflow], reveal: [iban] }
      documents: { can: [read, create, update, update-in-workflow] }
    actions:
      attach-document: { can: [trigger] }
      refund: { can: [approve] }

rules:
  refunds-by-assistants:
    on: { create: refunds }
    when: user.channel == "mcp"
    budget: { sum: after.amount, max: 5000, per: 1d, by: user.id }
    approval: { inbox: finance }

teams:
  operations:
    inboxes: [reviews, finance, legal]

calendars:
  office: { timeZone: Europe/Paris, days: mon-fri, hours: 09:00-17:00 }

connectors:
  mailer: # mailer.mjs, which `countersign demo` starts
    url: ${MAILER_URL:-http://mailer.invalid/mcp}
