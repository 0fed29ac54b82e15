name: parallel
collection: customers
triggers: { webhook: true, mcp: true, fallbackInbox: reviews }
steps:
  - { id: checks, type: parallel, branches: [legal, credit, pause], next: visit }
  - { id: legal, type: guideline, prompt: Check the contract., next: visit }
  - { id: credit, type: guideline, prompt: Check the credit., next: visit }
  - { id: pause, type: wait, for: 7d, next: visit }
  - { id: visit, type: update-data, mode: auto, set: { visits: "${{ record.visits + 1 }}" } }
  - { id: end, type: end }
