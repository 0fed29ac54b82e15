name: scheduled
collection: customers
triggers:
  fallbackInbox: reviews
  schedule: { cron: "* * * * * *", segment: scheduled, oncePerRecord: true, runAs: bot@example.com }
steps:
  - { id: visit, type: update-data, mode: auto, set: { visits: "${{ record.visits + 1 }}" } }
  - { id: end, type: end }
