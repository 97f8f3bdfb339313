rules: orders.yaml
params: {large: 1000}
functions:
  is_vip:
    - {args: [ann@example.com], returns: true}
    - {returns: false}
cases:
  - name: a vip
    row: {email: ann@example.com, total: 5}
    matches: [priority]
  - name: anyone else
    row: {email: bo@example.org, total: 5}
    matches: []
