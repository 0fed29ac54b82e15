name: Activate customer
description: Marks a customer as active.
collection: customers
triggers: { manual: true, mcp: true, fallbackInbox: reviews }
steps:
  - { id: activate, type: update-data, mode: auto, title: Mark as active, set: { status: active } }
  - { id: done, type: end, title: Customer activated }
