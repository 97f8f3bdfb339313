- id: rowsift-lint
  name: rowsift lint
  description: Check the conditions in .rowsift files, and in the files that .rowsift.yaml lists.
  entry: rowsift lint
  language: golang
  # A changed schema can break a condition in a file that did not change.
  pass_filenames: false
  files: \.(rowsift|ya?ml|jsonl?|toml|csv)$

- id: rowsift-fmt
  name: rowsift fmt
  description: Rewrite .rowsift files in their canonical form.
  entry: rowsift fmt -w
  language: golang
  files: \.rowsift$
