# yaml-language-server: $schema=../../schemas/settings.schema.json
# A small payments company. seed.mjs fills shop.db with generated sample data.

database: sqlite:shop.db
receipts: true

collections:
  customers:
    hiddenFields: [password_hash]
    segments:
      unverified: { field: kyc_status, operator: Equal, value: pending }
      high-risk: { field: risk_score, operator: GreaterThan, value: 70 }
  orders:
    segments:
      paid: { field: status, operator: Equal, value: paid }

roles:
  admin:
    collections:
      "*": { can: [read, create, update, update-in-workflow, delete] }
    actions:
      "*": { can: [trigger, trigger-in-workflow, approve, self-approve] }
  support:
    collections:
      "*": { can: [read] }
      customers: { can: [read, update-in-workflow] }
      orders: { can: [read, update-in-workflow] }
    actions:
      refund:
        can: [trigger]
        requireApproval: { field: total, operator: GreaterThan, value: 500 }
  compliance:
    collections:
      "*": { can: [read] }
      customers: { can: [read, update, update-in-workflow] }
      documents: { can: [read, create, update, update-in-workflow] }
    actions:
      attach-document: { can: [trigger] }
      refund: { can: [approve] }

teams:
  operations:
    inboxes: [reviews, finance]

connectors:
  mailer: # mailer.mjs, which `countersign demo` starts
    url: ${MAILER_URL:-http://mailer.invalid/mcp}
