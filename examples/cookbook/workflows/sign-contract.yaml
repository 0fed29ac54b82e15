# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Sign contract
description: Adds a merchant with its signed contract, once legal has read it, and sends the merchant a copy.
inputs:
  name: { required: true }
  email: { required: true }
  contract: { type: file, required: true, accept: [application/pdf] }
triggers: { manual: true, mcp: true, fallbackInbox: legal }
steps:
  - id: sign
    type: change
    title: Read the contract
    approval: { inbox: legal }
    writes:
      - create: merchants
        set: { name: "${{ inputs.name }}", contract: "${{ inputs.contract }}" }

  - id: copy
    type: email
    mode: auto
    to: ${{ inputs.email }}
    subject: Your contract
    markdown: Welcome, **${{ inputs.name }}**. Your contract is attached.
    attachments: ["${{ inputs.contract }}"]

  - { id: signed, type: end }
