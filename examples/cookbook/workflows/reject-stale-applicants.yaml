# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Reject stale applicants
description: Rejects every customer who signed up before a day and is still unverified.
inputs:
  before: { type: date, required: true }
triggers: { manual: true, mcp: true, fallbackInbox: finance }
steps:
  - id: reject
    type: change
    title: Approve the rejections
    approval: { inbox: finance }
    writes:
      - update: customers
        where:
          aggregator: And
          conditions:
            - { field: kyc_status, operator: Equal, value: pending }
            - { field: signed_up_on, operator: Before, value: "${{ inputs.before }}" }
        set: { kyc_status: rejected }

  - { id: done, type: end }
