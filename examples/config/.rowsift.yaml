files:
  - paths: [routing.yaml, "*.rowsift"]
    keys: ["routes[*].when", filter]
    schema: order.schema.json
