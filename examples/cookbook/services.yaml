# Add these to countersign.yaml.
email: { url: "${SMTP_URL}", from: accounts@example.com }

connectors:
  processor: { type: http, url: "${PROCESSOR_URL}" }
  identity: { type: http, url: "${IDENTITY_URL}" }
