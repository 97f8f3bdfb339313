rules: routes.yaml
params: {review_above: 1000}
functions: # These are for "rowsift test". Under "go test", the real function runs.
  is_nordic:
    - {args: ["NO"], returns: true}
    - {returns: false}
cases:
  - name: a large order is reviewed, wherever it goes
    row: {country: "NO", placed: "2024-03-01T09:30:00Z", total: 1250.5}
    matches: [review]
  - name: so is a cheap one in bulk
    row: {country: PT, total: 60, items: [{sku: PEN-1, quantity: 60}]}
    matches: [review]
  - name: an ordinary one to Norway
    row: {country: "NO", placed: "2024-03-01T09:30:00Z", total: 90}
    matches: [nordic]
  - name: a sample
    row: {country: PT, total: 12, items: [{sku: SAMPLE-OAK, quantity: 1}]}
    matches: [samples]
  - name: anything else
    row: {country: PT, total: 90}
    matches: []
