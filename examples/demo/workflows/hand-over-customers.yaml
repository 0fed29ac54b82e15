# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Hand over customers
description: Gives each customer of a leaving employee to the colleague who takes them over.
collection: employees
triggers: { manual: true, mcp: true, fallbackInbox: reviews }

steps:
  - { id: customers, type: query, title: Find their customers, relation: customers }

  - { id: each, type: for-each, title: Reassign each, in: customers, workflow: Reassign customer }

  - { id: remaining, type: query, title: Look for any that remain, relation: customers }

  - id: leave
    type: update-data
    mode: auto
    title: Mark as left
    require: steps.remaining.count == 0
    set: { status: left }

  - { id: done, type: end, title: Customers handed over, output: "${{ steps.each.outputs }}" }
