database: sqlite:shop.db
roles:
  admin:
    collections:
      "*": { can: [read, update-in-workflow] }
teams:
  operations:
    inboxes: [reviews]
