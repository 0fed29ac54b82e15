# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Onboard merchant
description: Creates a merchant and its stores, once legal and finance have both agreed.
inputs:
  name: { type: string, required: true }
  stores:
    type: list
    required: true
    of:
      name: { type: string, required: true }
      city: { type: string, required: true }
triggers: { manual: true, mcp: true, fallbackInbox: reviews }

steps:
  - { id: reviews, type: parallel, title: Ask legal and finance, branches: [legal, finance], next: create }

  - id: legal
    type: guideline
    title: Legal review
    prompt: Has ${{ inputs.name }} signed the merchant agreement?
    approval: { inbox: legal }
    next: create
    onDecline: rejected

  - id: finance
    type: guideline
    title: Finance review
    prompt: Has ${{ inputs.name }} passed the credit check?
    approval: { inbox: finance }
    next: create
    onDecline: rejected

  - id: create
    type: change
    mode: auto
    title: Create the merchant and its stores
    writes:
      - { create: merchants, as: merchant, set: { name: "${{ inputs.name }}" } }
      - create: stores
        each: ${{ inputs.stores }}
        set:
          merchant_id: ${{ created.merchant.id }}
          name: ${{ item.name }}
          city: ${{ item.city }}

  - id: onboarded
    type: end
    title: Merchant onboarded
    output: { merchantId: "${{ steps.create.created.merchant.id }}" }

  - { id: rejected, type: end, title: Merchant rejected }
