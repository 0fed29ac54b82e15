# The project that this store was written for. Its data is sample data.
url: http://localhost:4100
database: sqlite:shop.db
store: ${STORE_URL}
receipts: true
roles:
  clerk:
    collections:
      "*": { can: [read, update-in-workflow] }
    actions:
      "*": { can: [trigger-in-workflow] }
      visit: { can: [trigger, approve], requireApproval: true }
teams:
  operations:
    inboxes: [reviews, managers]
mcp:
  # A century, so that the OAuth grant outlives this test.
  tokenTtl: { accessTokenSeconds: 3000000000, refreshTokenSeconds: 3000000000 }
