# The project of every store from release 0.2.0 on. Its data is sample data.
# Those stores were written for it, so add to it and change nothing.
url: http://localhost:4100
database: sqlite:shop.db
receipts: true
limits: { querySeconds: 4 }
collections:
  customers:
    segments:
      scheduled: { field: note, operator: Equal, value: Scheduled }
      watched: { field: note, operator: Equal, value: Watched }
roles:
  admin:
    collections:
      "*": { can: [read, create, update, delete] }
    actions:
      "*": { can: [trigger, approve] }
  clerk:
    collections:
      "*": { can: [read, update-in-workflow, propose] }
    actions:
      "*": { can: [trigger], requireApproval: true }
      visit-now: { can: [trigger] }
      visit-once: { can: [trigger] }
  treasurer:
    collections:
      "*": { can: [read, update-in-workflow] }
    actions:
      visit-many: { can: [approve] }
teams:
  operations: { inboxes: [reviews] }
  finance: { inboxes: [payments] }
email: { url: "${SMTP_URL}", from: flows@example.com }
notify:
  team:operations: { email: true }
  payments: { url: "${CHAT_URL}", email: true }
signIn:
  oidc:
    issuer: ${ISSUER_URL}
    clientId: countersign
    groups:
      support: { level: user, role: clerk, team: operations }
