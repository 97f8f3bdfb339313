# Check with: rowsift lint --schema order.schema.json routes.yaml
routes:
  - queue: review
    filter: total > $review_above or any(items, i -> i.quantity > 50)

  - queue: nordic
    filter: is_nordic(country) and placed >= 2024-01-01

  - queue: samples
    where:
      match: any
      conditions:
        - {field: "items[*].sku", operator: starts with, value: SAMPLE-}
        - {field: total, operator: equals, value: 0}
