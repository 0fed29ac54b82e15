name: watched
collection: customers
triggers:
  fallbackInbox: reviews
  watch: { segment: watched, every: 1s, runAs: bot@example.com }
steps:
  - { id: visit, type: update-data, mode: auto, set: { visits: "${{ record.visits + 1 }}" } }
  - { id: end, type: end }
