files:
  - paths: routes.yaml
    schema: order.schema.json
    definitions: definitions
    first_match: true
