# The project that the released stores were written for. Its data is sample data.
database: sqlite:shop.db
receipts: true
roles:
  clerk:
    collections:
      "*": { can: [read, update-in-workflow] }
    actions:
      "*": { can: [trigger-in-workflow] }
teams:
  operations:
    inboxes: [reviews]
