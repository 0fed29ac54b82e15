# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Reassign customer
description: Gives a customer to another account manager.
collection: customers

steps:
  - id: choose
    type: guideline
    title: Choose an account manager
    prompt: Who takes over ${{ record.name }}?
    form:
      successor: { type: record, collection: employees, required: true }

  - id: assign
    type: update-data
    mode: auto
    title: Reassign the customer
    set: { account_manager_id: "${{ steps.choose.successor }}" }

  - { id: done, type: end, title: Customer reassigned, output: "${{ record.name }}" }
