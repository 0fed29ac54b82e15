# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Write off invoice
description: Gives up on an open invoice, once two managers agree.
collection: invoices
segments: [open]
triggers: { manual: true, mcp: true, fallbackInbox: finance }
steps:
  - id: write-off
    type: update-data
    title: Approve the write-off
    approval: { inbox: finance, roles: [manager], count: 2 }
    remind: 4h
    escalate: { after: 1d, roles: [admin] }
    calendar: office
    set: { status: void }

  - { id: done, type: end }
