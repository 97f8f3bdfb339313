# An order goes to the first queue whose filter it matches. Check this file with "rowsift lint" and "rowsift test".
definitions:
  bulk: any(items, i -> i.quantity > 50)
  large: total > $review_above or $bulk

routes:
  - name: review
    filter: $large

  - name: nordic
    filter: is_nordic(country) and placed >= 2024-01-01

  - name: samples
    filter:
      match: any
      conditions:
        - {field: "items[*].sku", operator: starts with, value: SAMPLE-}
        - {field: total, operator: equals, value: 0}
